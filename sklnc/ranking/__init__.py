"""Candidates for the bench, the reasons for each, and their check against other databases."""

from sklnc.ranking._among import rank_among
from sklnc.ranking._biology import fold_change_lenders, fold_change_sizes
from sklnc.ranking._confirm import confirm_candidates, count_confirmed
from sklnc.ranking._explain import explain_score
from sklnc.ranking._known import cite, known_facts, known_links, summarise_links
from sklnc.ranking._matrix import score_matrix
from sklnc.ranking._rank import has_genome, query_of, rank_candidates, score_candidates, score_pairs
from sklnc.ranking._reasons import REASONS, find_reasons

__all__ = [
    "REASONS",
    "cite",
    "confirm_candidates",
    "count_confirmed",
    "explain_score",
    "find_reasons",
    "fold_change_lenders",
    "fold_change_sizes",
    "has_genome",
    "known_facts",
    "known_links",
    "query_of",
    "rank_among",
    "rank_candidates",
    "score_candidates",
    "score_matrix",
    "score_pairs",
    "summarise_links",
]
