"""The graph core: names to indices, side information, links, masks and the hierarchy."""

from sklnc.graph._evidence import Evidence, evidence_for, first_years, is_past
from sklnc.graph._graph import Graph, Nodes
from sklnc.graph._hierarchy import Hierarchy, on_cycles
from sklnc.graph._kinds import (
    biotypes_of,
    called_changes,
    describe_non_logs,
    is_lncrna,
    kind_of,
    sides_of,
    without_versions,
)
from sklnc.graph._masks import HOLDOUTS, HashMask, Mask, PastMask
from sklnc.graph._pairs import Pairs, check_labelled, check_pairs, is_among, sort_names
from sklnc.graph._side_info import SideInfo
from sklnc.graph._unread import UnreadTableWarning, warn_of_unread

__all__ = [
    "HOLDOUTS",
    "Evidence",
    "Graph",
    "HashMask",
    "Hierarchy",
    "Mask",
    "Nodes",
    "Pairs",
    "PastMask",
    "SideInfo",
    "UnreadTableWarning",
    "biotypes_of",
    "called_changes",
    "check_labelled",
    "check_pairs",
    "describe_non_logs",
    "evidence_for",
    "first_years",
    "is_among",
    "is_lncrna",
    "is_past",
    "kind_of",
    "on_cycles",
    "sides_of",
    "sort_names",
    "warn_of_unread",
    "without_versions",
]
