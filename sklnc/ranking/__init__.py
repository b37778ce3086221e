"""Candidates for the bench, the reasons for each, and their check against other databases."""

from sklnc.ranking._confirm import confirm_candidates
from sklnc.ranking._rank import rank_candidates, score_candidates
from sklnc.ranking._reasons import REASONS, find_reasons

__all__ = ["REASONS", "confirm_candidates", "find_reasons", "rank_candidates", "score_candidates"]
