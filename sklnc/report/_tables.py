"""Tables as text, in which no name can turn into a formula, markup or a command."""

import re
from collections.abc import Callable
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from sklnc.datasets import ReadLog, read_scores

# A spreadsheet runs a cell that starts so. One that is already guarded is guarded again, so that
# reading it back is exact.
_FORMULA = r"^(?='*[=+\-@\t\r])"
# A number, or a sign alone, such as a strand.
_HARMLESS = re.compile(r"[+-](\d[\d.,]*([eE][+-]?\d+)?)?")
_LATEX = {char: rf"\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "\u00b1": r"$\pm$",
}


def to_csv(table: pd.DataFrame) -> str:
    """Write CSV. A text that a spreadsheet would run as a formula gets a leading apostrophe."""
    formula = re.compile(_FORMULA)

    def guarded(text: str) -> str:
        return text if _HARMLESS.fullmatch(text) else formula.sub("'", text)

    header = [guarded(str(title)) for title in table.columns]  # which may be the user's too
    return _each_text(table, guarded).to_csv(index=False, header=header, lineterminator="\n")


def heads_of_lists(candidates: pd.DataFrame, n_rows: int, length: float = np.inf) -> pd.DataFrame:
    """Cut all lists at one rank, of at most `length`, so that they fit `n_rows`. None is lost."""
    ranks = np.sort(candidates["rank"].to_numpy())
    fitting = max(1, ranks[n_rows] - 1) if len(ranks) > n_rows else np.inf
    return candidates[candidates["rank"] <= min(fitting, length)]


def read_predictions(path: str | PathLike[str], log: ReadLog) -> pd.DataFrame:
    """Read a table of ``cv, fold, lncrna, disease, score`` and any ``model``, as `to_csv` wrote."""
    guard = re.compile(_FORMULA.replace("^", "^'", 1))
    return _each_text(read_scores(path, log), lambda text: guard.sub("", text))


def format_table(table: pd.DataFrame) -> pd.DataFrame:
    """Round a table of results for reading, and join each ``x_ci`` column to its ``x``."""
    texts = pd.DataFrame(
        {name: [_format(name, value) for value in table[name]] for name in table}, dtype=object
    )
    for name in [name for name in texts if f"{name}_ci" in texts]:
        widths = texts.pop(f"{name}_ci")
        texts[name] += widths.mask(widths != "", " \u00b1 " + widths)
    return texts


def to_markdown(table: pd.DataFrame) -> str:
    """Write a rounded table as Markdown."""
    texts = format_table(table)
    rows = [texts.columns, *texts.to_numpy()]
    # An underscore inside a word is no emphasis, and headers read better with it bare.
    lines = [[re.sub(r"([\\`*\[\]<>|&~$]|\b_|_\b)", r"\\\1", cell) for cell in row] for row in rows]
    lines.insert(1, ["---"] * texts.shape[1])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def to_latex(table: pd.DataFrame) -> str:
    """Write a rounded table as a LaTeX ``tabular``, which needs the booktabs package."""
    texts = format_table(table)
    escape = str.maketrans(_LATEX)
    header, *body = (
        " & ".join(cell.translate(escape) for cell in row) + r" \\"
        for row in [texts.columns, *texts.to_numpy()]
    )
    align = "".join("r" if pd.api.types.is_numeric_dtype(table[name]) else "l" for name in texts)
    lines = [
        rf"\begin{{tabular}}{{{align}}}",
        r"\toprule",
        header,
        r"\midrule",
        *body,
        r"\bottomrule",
    ]
    return "\n".join([*lines, r"\end{tabular}", ""])


def _format(column: str, value: Any) -> str:
    if pd.isna(value):
        return ""
    if not isinstance(value, float):
        return " ".join(str(value).split())
    if re.search(r"(^|_)p(_holm)?$", column):
        return f"{value:.2g}"
    if column == "score":
        return f"{value:#.3g}"
    return f"{value:.0f}" if column.endswith(("scored", "hits")) else f"{value:.3f}"


def _each_text(table: pd.DataFrame, convert: Callable[[str], str]) -> pd.DataFrame:
    texts = table.select_dtypes(exclude=["number", "bool"])
    converted = {
        name: column.map(
            {v: convert(v) if isinstance(v, str) else v for v in column.dropna().unique()}
        )
        for name, column in texts.items()
    }
    table = table.copy()
    for name, column in converted.items():  # `assign` takes no column called "self"
        table[name] = column
    return table
