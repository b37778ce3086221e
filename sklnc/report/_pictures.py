"""Small bar charts of a gene's expression and fold changes, as the outlines of SVG paths."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from sklnc._utils import Array, count
from sklnc.datasets import Dataset
from sklnc.genome import expression_of, fold_changes_of, levels_of, units_of

_MAX_BARS, _HEIGHT = 60, 20
# A log2 fold change of this size fills its half of the picture.
_FULL_CHANGE = 4


@dataclass(frozen=True)
class Picture:
    """Bars that stand on a `base` line, of which some are `marked`."""

    kind: str
    n_bars: int
    base: int
    bars: str
    marked: str
    caption: str


class Pictures:
    """Draws the pictures of a data set's candidates, each once.

    Attributes
    ----------
    labels : dict
        What the bars of each kind of picture stand for, in their order.
    """

    def __init__(self, data: Dataset, diseases: list[str]) -> None:
        graph = data.graph.including(diseases=diseases)
        self._genes = {name: row for row, name in enumerate(graph.lncrnas.names)}
        self._diseases = {name: col for col, name in enumerate(graph.diseases.names)}
        self._changes = fold_changes_of(graph)
        self.labels = {"changes": _labels(self._changes.measured.tolist())}
        self._levels = self._logarithms = np.empty((len(self._genes), 0))
        if graph.side_info.has("expression"):
            self._samples = levels_of(graph).columns.astype(str).tolist()
            self._levels, self._logarithms = (
                f(graph).to_numpy() for f in (levels_of, expression_of)
            )
            self._units = units_of(graph)
            self.labels["expression"] = _labels(self._samples)
        self._expression, self._change = cache(self._draw_expression), cache(self._draw_changes)

    def of(self, lncrna: str, disease: str) -> list[Picture]:
        """Return what there is to show of a candidate."""
        row = self._genes[lncrna]
        own = tuple(self._changes.lenders_of(self._diseases[disease]))
        return list(filter(None, [self._expression(row), self._change(row, own)]))

    def _draw_expression(self, row: int) -> Picture | None:
        if np.isnan(self._levels[row]).all() or not np.nanmax(np.abs(self._levels[row])):
            return None
        top = np.nanargmax(self._logarithms[row])
        shares = np.nan_to_num(2 ** (self._logarithms[row] - self._logarithms[row, top]))
        sample = self._samples[top]
        caption = f"Highest in {sample}: {self._levels[row, top]:.3g} {self._units[sample]}"
        return _bars("expression", _HEIGHT * shares, _HEIGHT, (int(top),), caption)

    def _draw_changes(self, row: int, own: tuple[int, ...]) -> Picture | None:
        if not (changes := self._changes.own[[row]].toarray()[0]).any():
            return None
        heights = np.clip(changes / _FULL_CHANGE, -1, 1) * _HEIGHT / 2
        caption = (
            f"Up in {(changes > 0).sum()}, down in {(changes < 0).sum()} of "
            f"{count(self._changes.is_measured(row).sum(), 'disease(s)')}"
        )
        return _bars("changes", heights, _HEIGHT // 2, own, caption)


def _bars(kind: str, heights: Array, base: int, marked: tuple[int, ...], caption: str) -> Picture:
    """Draw a bar for each height or, of very many, for the largest in each group."""
    size = _group_size(len(heights))
    groups = np.pad(heights, (0, -len(heights) % size)).reshape(-1, size)
    heights = groups[np.arange(len(groups)), np.abs(groups).argmax(axis=1)]
    ends = np.where(np.abs(heights) < 1, np.sign(heights) * (kind == "changes"), heights.round())
    strokes = [f"M{i} {base}v{-end:.0f}" if end else "" for i, end in enumerate(ends.tolist())]
    own = "".join(strokes[i // size] for i in marked)
    return Picture(kind, len(strokes), base, "".join(strokes), own, caption)


def _labels(names: list[str]) -> list[str]:
    size = _group_size(len(names))
    groups = (names[start : start + size] for start in range(0, len(names), size))
    return [f"{group[0]} to {group[-1]}" if group[1:] else group[0] for group in groups]


def _group_size(n_values: int) -> int:
    return max(1, -(-n_values // _MAX_BARS))
