"""Evaluation on identical folds, its statistics, the audit for leaks, and checks of shortlists."""

from sklnc.evaluation._audit import audit, audit_evaluation
from sklnc.evaluation._backtest import backtest, check_lists
from sklnc.evaluation._compare import compare
from sklnc.evaluation._evaluate import evaluate
from sklnc.evaluation._fingerprint import versions
from sklnc.evaluation._folds import SPLITS, Folds, make_folds
from sklnc.evaluation._loo import LinkRanks, leave_one_link_out
from sklnc.evaluation._models import Recipe, describe_model, name_models
from sklnc.evaluation._referee import LeakWarning, Referee, make_model
from sklnc.evaluation._results import RECALL_LENGTHS, Evaluation
from sklnc.evaluation._spaces import SEARCH_SPACES
from sklnc.evaluation._tuning import Tuning
from sklnc.evaluation._verdict import best_models
from sklnc.evaluation.list_check import ListCheck

__all__ = [
    "RECALL_LENGTHS",
    "SEARCH_SPACES",
    "SPLITS",
    "Evaluation",
    "Folds",
    "LeakWarning",
    "LinkRanks",
    "ListCheck",
    "Recipe",
    "Referee",
    "Tuning",
    "audit",
    "audit_evaluation",
    "backtest",
    "best_models",
    "check_lists",
    "compare",
    "describe_model",
    "evaluate",
    "leave_one_link_out",
    "make_folds",
    "make_model",
    "name_models",
    "versions",
]
