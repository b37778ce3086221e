"""From a question to its shortlist. The commands, the page and the workbook only show that."""

from sklnc.shortlists._answer import Request, answer, shortlist
from sklnc.shortlists._listing import Listing
from sklnc.shortlists._question import Question
from sklnc.shortlists._shortlist import Shortlist

__all__ = ["Listing", "Question", "Request", "Shortlist", "answer", "shortlist"]
