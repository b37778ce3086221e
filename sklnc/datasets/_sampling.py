"""Drawing labelled pairs from links, without a table of all the pairs."""

import numpy as np
import pandas as pd

from sklnc._limits import check_limit
from sklnc._utils import Array, Seed, batches, check_number, draw_seed


def draw_pairs(
    associations: pd.DataFrame,
    lncrnas: pd.Index,
    diseases: pd.Index,
    negatives: float | None,
    random_state: Seed,
) -> tuple[pd.DataFrame, Array]:
    """Do `Dataset.pairs`, for links that are sorted as the names are."""
    random = np.random.default_rng(draw_seed(random_state))
    rows = lncrnas.get_indexer(associations["lncrna"])
    links = rows * len(diseases) + diseases.get_indexer(associations["disease"])
    size = n_unknown = len(lncrnas) * len(diseases) - len(links)
    if negatives is not None:
        size = min(size, round(check_number("negatives", negatives) * len(links)))
    check_limit("The table", size + len(links), "pairs", "Sample them with `negatives`.")
    # The last bit of a key carries the label through the shuffle.
    keys = np.empty(len(links) + size, dtype=np.uint32)
    keys[: len(links)], unknown = 2 * links + 1, keys[len(links) :]
    drawn = _draw(size, n_unknown, random) if size < n_unknown else None
    before = links - np.arange(len(links))
    for part in batches(size):
        nth = np.arange(part.start, part.stop) if drawn is None else drawn[part]
        # The n-th unknown cell lies after as many links as have at most n unknown cells before.
        unknown[part] = 2 * (nth + np.searchsorted(before, nth, side="right"))
    random.shuffle(keys)
    columns = {
        "lncrna": pd.Categorical.from_codes((keys >> 1) // len(diseases), lncrnas),
        "disease": pd.Categorical.from_codes((keys >> 1) % len(diseases), diseases),
    }
    return pd.DataFrame(columns, copy=False), np.bitwise_and(keys, 1, dtype=np.int64)


def _draw(size: int, n: int, random: np.random.Generator) -> Array:
    """Draw distinct numbers below `n`, in order, without listing them all if few are wanted."""
    if size > n // 10:
        return np.sort(random.choice(n, size, replace=False, shuffle=False))
    drawn = np.empty(0, dtype=np.uint32)
    while len(drawn) < size:
        more = np.sort(random.integers(n, size=size - len(drawn), dtype=np.uint32))
        drawn = np.sort(np.r_[drawn, more], kind="stable")  # which merges two runs
        drawn = drawn[np.r_[True, drawn[1:] != drawn[:-1]]]
    return drawn.astype(np.int64)
