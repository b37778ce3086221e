"""Candidates for the bench, the reasons for each, and their check against other databases."""

from sklnc.ranking._biology import fold_change_lenders, fold_change_sizes
from sklnc.ranking._confirm import confirm_candidates, count_confirmed
from sklnc.ranking._matrix import score_matrix
from sklnc.ranking._rank import has_genome, query_of, rank_candidates, score_candidates, score_pairs
from sklnc.ranking._reasons import REASONS, find_reasons

__all__ = [
    "REASONS",
    "confirm_candidates",
    "count_confirmed",
    "find_reasons",
    "fold_change_lenders",
    "fold_change_sizes",
    "has_genome",
    "query_of",
    "rank_candidates",
    "score_candidates",
    "score_matrix",
    "score_pairs",
]
