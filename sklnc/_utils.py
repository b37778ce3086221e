"""Type aliases and the few helpers that every layer uses."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Seed: TypeAlias = int | np.random.RandomState | None
Side: TypeAlias = Literal["lncrna", "disease"]

SIDES: tuple[Side, Side] = ("lncrna", "disease")
#: The optional texts of a report on an lncRNA and a disease.
DETAILS = ["title", "direction", "method"]


def other_side(side: Side) -> Side:
    """Return "disease" for "lncrna", and the reverse."""
    return "disease" if side == "lncrna" else "lncrna"


def batches(n_rows: int, size: int = 2**20) -> Iterator[slice]:
    """Cut rows into slices, so that temporary arrays stay small however many there are."""
    return (slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size))


def quote(names: Iterable[Any], limit: int = 5) -> str:
    """Quote the first few names for a message, and count the rest."""
    names = list(names)
    shown = ", ".join(repr(str(name)) for name in islice(names, limit))
    return shown if len(names) <= limit else f"{shown} and {len(names) - limit:,} more"


def count(number: float, what: str) -> str:
    """Put a number before a phrase, whose "(s)" follows it: "1 link", "2,000 links"."""
    return f"{number:,.0f} {what.replace('(s)', 's' * (round(number) != 1))}"


def check_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    """Refuse a parameter that is not one of the choices."""
    if value not in tuple(choices):
        raise ValueError(f"{name} must be one of {quote(choices, 30)}; got {value!r}.")


def check_count(name: str, value: Any, minimum: int = 1) -> int:
    """Return a whole-number parameter as a plain int, which some engines insist on."""
    if not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"{name} must be a whole number of at least {minimum}; got {value!r}.")
    return int(value)


def check_number(
    name: str, value: Any, low: float = 0, high: float = np.inf, *, above: bool = False
) -> float:
    """Return a finite parameter in [low, high], or in (low, high] if `above`, as a float."""
    number = float(value) if isinstance(value, Real) else np.nan
    if not (np.isfinite(number) and low <= number <= high) or (above and number == low):
        bounds = f"above {low}" if above else f"of at least {low}"
        bounds += f" and at most {high}" if np.isfinite(high) else ""
        raise ValueError(f"{name} must be a number {bounds}; got {value!r}.")
    return number


def draw_seed(random_state: Seed) -> int:
    """Turn scikit-learn's `random_state` into a plain int that any library accepts."""
    if not isinstance(random_state, np.random.RandomState):
        random_state = np.random.RandomState(random_state)
    return int(random_state.randint(2**31 - 1))


def content_order(X: Array, y: Array | None = None) -> Array:
    """Order float32 rows by their content, so that a fit does not depend on row order."""
    bits = np.ascontiguousarray(X, dtype=np.float32).view(np.uint32)
    weights = np.random.default_rng(0).integers(2**63, size=bits.shape[1], dtype=np.uint64)
    digest = np.einsum("ij,j->i", bits, weights * 2 + 1, dtype=np.uint64)
    return np.lexsort((digest,) if y is None else (y, digest))
