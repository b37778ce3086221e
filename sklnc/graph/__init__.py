"""The graph core: names to indices, side information, links, masks and the hierarchy."""

from sklnc.graph._graph import Graph, Nodes
from sklnc.graph._hierarchy import Hierarchy, on_cycles
from sklnc.graph._masks import HOLDOUTS, HashMask, Mask, PastMask, mask_of, with_mask
from sklnc.graph._pairs import Pairs, check_labelled, check_pairs, sort_names
from sklnc.graph._reports import Reports, first_years
from sklnc.graph._side_info import SideInfo

__all__ = [
    "HOLDOUTS",
    "Graph",
    "HashMask",
    "Hierarchy",
    "Mask",
    "Nodes",
    "Pairs",
    "PastMask",
    "Reports",
    "SideInfo",
    "check_labelled",
    "check_pairs",
    "first_years",
    "mask_of",
    "on_cycles",
    "sort_names",
    "with_mask",
]
