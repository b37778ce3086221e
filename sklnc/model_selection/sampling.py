"""Choosing unknown pairs to stand beside the links."""

import numpy as np
from sklearn.utils import check_random_state

from sklnc._utils import Array, Seed, check_number, draw_seed
from sklnc.graph import Pairs

# Degrees match if they differ by less than a factor of 2 to this power.
_FINEST_CELL = 0.5


def sample_rows(
    pairs: Pairs,
    linked: Array,
    ratio: float | None,
    random_state: Seed,
    degrees: tuple[Array, Array] | None = None,
) -> Array:
    """Index each link once, and `ratio` unknown pairs a link (all if None or if too few).

    The sample and its order do not depend on the order or the repeats of the rows. With
    `degrees` (of ``pairs.lncrnas`` and ``pairs.diseases``) the unknown pairs match the links'.
    """
    random = np.random.default_rng(draw_seed(check_random_state(random_state)))
    distinct = pairs.distinct()
    keep = linked[distinct]
    links, unknown = np.flatnonzero(keep), np.flatnonzero(~keep)
    if ratio is not None:
        ratio = check_number("The ratio of negatives", ratio, above=True)
        size = min(max(1, round(ratio * len(links))), len(unknown))
        if degrees is None:
            unknown = random.choice(unknown, size, replace=False)
        else:
            levels = _levels(pairs, degrees)[distinct]
            wanted = levels[np.resize(random.permutation(links), size)]
            unknown = unknown[_match(wanted, levels[unknown], random)]
    keep[unknown] = True
    return distinct[keep]


def require_unknown(linked: Array) -> None:
    """Refuse labels without a 0, from which no negatives can be drawn."""
    if linked.all():
        raise ValueError(
            "Every pair is a link (y has one class), so there are no unknown pairs to learn from. "
            "Give links of several lncRNAs and diseases; `Dataset.pairs()` adds the unknown pairs."
        )


def link_degrees(pairs: Pairs, linked: Array) -> tuple[Array, Array]:
    """Count the distinct links of each of ``pairs.lncrnas`` and ``pairs.diseases``."""
    links = pairs.take(linked)
    links = links.take(links.distinct())
    return (
        np.bincount(links.rows, minlength=len(pairs.lncrnas)),
        np.bincount(links.cols, minlength=len(pairs.diseases)),
    )


def matched_rows(
    pairs: Pairs, linked: Array, degrees: tuple[Array, Array], random_state: Seed
) -> Array:
    """Index as many links and unknown pairs as can be paired off by their nodes' `degrees`.

    Unlike `sample_rows` this drops a link that has no match, so popularity is left at chance.
    """
    rows = check_random_state(random_state).permutation(pairs.distinct())
    levels = _levels(pairs, degrees)
    links, unknown = rows[linked[rows]], rows[~linked[rows]]
    matched, taken = _pair_off(levels[links], levels[unknown], _FINEST_CELL)
    return np.sort(np.r_[links[matched], unknown[taken]])


def _levels(pairs: Pairs, degrees: tuple[Array, Array]) -> Array:
    return np.log2(1 + np.column_stack([degrees[0][pairs.rows], degrees[1][pairs.cols]]))


def _match(wanted: Array, offered: Array, random: np.random.Generator) -> Array:
    """Pick for each wanted pair of levels an offered one, as near as is left, none twice."""
    left = random.permutation(len(offered))
    picked, width = [left[:0]], _FINEST_CELL
    while len(wanted):
        matched, taken = _pair_off(wanted, offered[left], width)
        picked.append(left[taken])
        wanted, left, width = wanted[~matched], left[~taken], width * 2
    return np.concatenate(picked)


def _pair_off(first: Array, second: Array, width: float) -> tuple[Array, Array]:
    """Mark equally many of each in every cell of a grid on the levels."""
    one, other = ((levels // width).astype(int) @ [1000, 1] for levels in (first, second))
    return _first_in_cell(one, other), _first_in_cell(other, one)


def _first_in_cell(cells: Array, others: Array) -> Array:
    """Mark as many of the first members of each cell as `others` has in that cell."""
    order = np.argsort(cells, kind="stable")
    place = np.empty(len(cells), dtype=int)
    place[order] = np.arange(len(cells)) - np.searchsorted(cells[order], cells[order])
    return place < np.bincount(others, minlength=cells.max(initial=0) + 1)[cells]
