"""The parts of a shortlist, for a model that you have fitted yourself.

`sklnc.shortlist` does all of this in one call, and also screens the tables and checks the lists.
"""

from sklnc.ranking._confirm import confirm_candidates, count_confirmed
from sklnc.ranking._explain import explain_score
from sklnc.ranking._matrix import score_matrix
from sklnc.ranking._rank import rank_candidates
from sklnc.ranking.among import rank_among
from sklnc.ranking.known import known_facts, known_links
from sklnc.ranking.reasons import find_reasons

__all__ = [
    "confirm_candidates",
    "count_confirmed",
    "explain_score",
    "find_reasons",
    "known_facts",
    "known_links",
    "rank_among",
    "rank_candidates",
    "score_matrix",
]
