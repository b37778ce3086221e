"""The figures of many rankings at once, from where their links stand among tied scores."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import gammaln

from sklnc._utils import Array, batches, check_count


def score_groups(
    y_true: Any, y_score: Any, groups: Array, k: Sequence[int] | None = None
) -> pd.DataFrame:
    """Score all groups at once, through those of their blocks of tied scores that hold a link.

    Without `k`, only by AUC and AUPR.
    """
    labels, scores = np.asarray(y_true), np.asarray(y_score, dtype=float)
    if not labels.shape == scores.shape == groups.shape or not len(labels):
        raise ValueError("y_true and y_score must each have one value for every pair.")
    if ((labels != 0) & (labels != 1)).any():
        raise ValueError("y_true must hold 0 or 1.")
    if np.isnan(scores).any():
        raise ValueError("y_score has NaN.")
    n_pairs, group, rows_above, size, hits = tied_blocks(labels == 1, scores, groups)

    def total(values: Array) -> Array:
        return np.bincount(group, values, len(n_pairs))

    running = np.cumsum(hits) - hits
    n_links, hits_above = total(hits), running - running[np.searchsorted(group, group)]
    misses_above = rows_above - hits_above + (size - hits) / 2

    def mean(values: Array) -> Array:
        return total(hits * values) / np.maximum(n_links, 1)

    means = {
        "auc": mean(1 - misses_above / np.maximum(n_pairs - n_links, 1)[group]),
        "aupr": mean((hits_above + hits) / (rows_above + size)),
    }
    if k is not None:
        for length in k:
            inside = np.clip((check_count("k", length) - rows_above) / size, 0, 1)
            means[f"recall_at_{length}"] = np.where(n_pairs > length, mean(inside), np.nan)
        first, found = hits_above == 0, np.zeros((1 + len(k), len(n_pairs)))
        found[:, group[first]] = _first_link(rows_above[first], size[first], hits[first], k)
        means["mrr"] = found[0]
        for length, chance in zip(k, found[1:], strict=True):
            means[f"hits_at_{length}"] = np.where(n_pairs > length, np.minimum(chance, 1), np.nan)
            # The gain of a list that starts with so many links.
            gains = np.r_[0, np.cumsum(1 / np.log2(np.arange(min(length, len(labels))) + 2))]
            start, end = (gains.take(rows, mode="clip") for rows in (rows_above, rows_above + size))
            best = gains.take(np.maximum(n_links, 1).astype(int), mode="clip")
            means[f"ndcg_at_{length}"] = total(hits / size * (end - start)) / best
    table = pd.DataFrame({"n_links": n_links.astype(int), "n_pairs": n_pairs, **means})
    return table[(n_links > 0) & (n_links < n_pairs)]


def tied_blocks(linked: Array, scores: Array, groups: Array) -> tuple[Array, ...]:
    """Count each group's rows, and list its blocks of tied scores that hold a link, best first.

    For each block, that gives its group, the rows above it, its size and its links.
    """
    levels = np.r_[np.unique(-scores[linked]), np.nan]
    # Only how a score compares with the links' matters. So a row fits one number, with its group.
    span, keys = 2 * len(levels), np.empty(len(scores), dtype=np.int64)

    def keys_of(rows: Array) -> Array:
        place = np.searchsorted(levels, own := -scores[rows])
        return groups[rows].astype(np.int64) * span + 2 * place + (levels[place] == own)

    for part in batches(len(scores), 2**16):
        # In order, they are found several times faster.
        keys[part] = keys_of(part.start + np.argsort(-scores[part]))
    blocks, hits = np.unique(keys_of(np.flatnonzero(linked)), return_counts=True)
    keys.sort()
    edges = np.searchsorted(keys, span * np.arange(keys[-1] // span + 2))
    start, stop = (np.searchsorted(keys, blocks, side) for side in ("left", "right"))
    return np.diff(edges), blocks // span, start - edges[blocks // span], stop - start, hits


def _first_link(above: Array, size: Array, hits: Array, k: Sequence[int]) -> Array:
    """For the first link of each tied block, expect its 1 / rank, and its being in each top `k`."""
    counts, means = size - hits + 1, np.empty((1 + len(k), len(size)))
    for part in batches(len(size), max(1, 2**20 // counts.max(initial=1))):
        block = np.repeat(np.arange(len(counts[part])), counts[part])
        place = np.arange(len(block)) - (np.cumsum(counts[part]) - counts[part])[block] + 1
        # The other links lie among the places after it.
        after, others = size[part][block] - place, hits[part][block] - 1
        log_ways = gammaln(after + 1) - gammaln(after - others + 1)
        ways, rank = np.exp(log_ways - log_ways[place == 1][block]), above[part][block] + place
        sums = [np.bincount(block, ways * gain) for gain in (1 / rank, *(rank <= n for n in k))]
        means[:, part] = sums / np.bincount(block, ways)
    return means
