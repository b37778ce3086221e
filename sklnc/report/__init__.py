"""Self-contained HTML pages, and tables as CSV, Markdown and LaTeX. Names stay text in all."""

from sklnc.report._pages import evaluation_page, rank_page
from sklnc.report._tables import format_table, read_predictions, to_csv, to_latex, to_markdown
from sklnc.report._trust import ListNote, describe_check, describe_lists

__all__ = [
    "ListNote",
    "describe_check",
    "describe_lists",
    "evaluation_page",
    "format_table",
    "rank_page",
    "read_predictions",
    "to_csv",
    "to_latex",
    "to_markdown",
]
