"""The graph core: names to indices, side information, links, masks and the hierarchy."""

from sklnc.graph._evidence import Evidence, evidence_for, first_years, is_past
from sklnc.graph._graph import Graph, Nodes
from sklnc.graph._hierarchy import Hierarchy, on_cycles
from sklnc.graph._kinds import (
    DATE,
    LNCRNA_BIOTYPE,
    biotypes_of,
    called_changes,
    describe_non_logs,
    is_lncrna,
    kind_of,
    one_change_each,
    sides_of,
    undated,
    without_versions,
)
from sklnc.graph._masks import HOLDOUTS, HashMask, Mask, PastMask
from sklnc.graph._pairs import Pairs, check_labelled, check_pairs, index_names, is_among, sort_names
from sklnc.graph._side_info import SideInfo
from sklnc.graph._unread import UnreadTableWarning, warn_of_unread

__all__ = [
    "DATE",
    "HOLDOUTS",
    "LNCRNA_BIOTYPE",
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
    "index_names",
    "is_among",
    "is_lncrna",
    "is_past",
    "kind_of",
    "on_cycles",
    "one_change_each",
    "sides_of",
    "sort_names",
    "undated",
    "warn_of_unread",
    "without_versions",
]
