"""Offline pages, a workbook, and tables as CSV, Markdown and LaTeX. Names stay text in all."""

from sklnc.report._evaluation_page import describe_best, evaluation_page
from sklnc.report._methods import write_methods
from sklnc.report._rank_page import rank_page
from sklnc.report._tables import format_table, read_predictions, to_csv, to_latex, to_markdown
from sklnc.report._workbook import rank_workbook

__all__ = [
    "describe_best",
    "evaluation_page",
    "format_table",
    "rank_page",
    "rank_workbook",
    "read_predictions",
    "to_csv",
    "to_latex",
    "to_markdown",
    "write_methods",
]
