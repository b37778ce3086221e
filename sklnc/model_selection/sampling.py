"""Choosing unknown pairs to stand beside the links."""

import numpy as np
from sklearn.utils import check_random_state

from sklnc._utils import Array, Seed, check_number, draw_seed
from sklnc.graph import Pairs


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
            levels = np.column_stack([degrees[0][pairs.rows], degrees[1][pairs.cols]])[distinct]
            wanted = levels[np.resize(random.permutation(links), size)]
            unknown = unknown[_match(wanted, levels[unknown], random)]
    keep[unknown] = True
    return distinct[keep]


def require_unknown(linked: Array) -> None:
    """Refuse labels without a 0, from which no negatives can be drawn."""
    if linked.all():
        raise ValueError(
            "y has one class: no row is 0, so there are no unknown pairs to learn from. "
            "`Dataset.pairs()` gives links and unknown pairs together."
        )


def link_degrees(pairs: Pairs, linked: Array) -> tuple[Array, Array]:
    """Count the distinct links of each of ``pairs.lncrnas`` and ``pairs.diseases``."""
    links = pairs.take(linked)
    links = links.take(links.distinct())
    return (
        np.bincount(links.rows, minlength=len(pairs.lncrnas)),
        np.bincount(links.cols, minlength=len(pairs.diseases)),
    )


def _match(wanted: Array, offered: Array, random: np.random.Generator) -> Array:
    """Pick for each wanted pair of degrees an offered one, as near as is left, none twice."""
    left = random.permutation(len(offered))
    wanted, offered = np.log2(1 + wanted), np.log2(1 + offered)
    picked, width = [left[:0]], 0.25
    # Match within cells of a grid on the log degrees, and widen the cells for the unmatched.
    while len(wanted):
        wanted_cells, offered_cells = (
            (v // width).astype(int) @ [1000, 1] for v in (wanted, offered[left])
        )
        taken = _first_in_cell(offered_cells, wanted_cells)
        wanted = wanted[~_first_in_cell(wanted_cells, offered_cells)]
        picked.append(left[taken])
        left, width = left[~taken], width * 2
    return np.concatenate(picked)


def _first_in_cell(cells: Array, others: Array) -> Array:
    """Mark as many of the first members of each cell as `others` has in that cell."""
    order = np.argsort(cells, kind="stable")
    place = np.empty(len(cells), dtype=int)
    place[order] = np.arange(len(cells)) - np.searchsorted(cells[order], cells[order])
    return place < np.bincount(others, minlength=cells.max() + 1)[cells]
