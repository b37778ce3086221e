"""Self-contained HTML pages, and tables as CSV, Markdown and LaTeX. Names stay text in all."""

from sklnc.report._pages import describe_check, evaluation_page, rank_page
from sklnc.report._tables import format_table, read_predictions, to_csv, to_latex, to_markdown

__all__ = [
    "describe_check",
    "evaluation_page",
    "format_table",
    "rank_page",
    "read_predictions",
    "to_csv",
    "to_latex",
    "to_markdown",
]
