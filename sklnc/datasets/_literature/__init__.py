"""The titles of the field's papers: downloading, keeping and reading them."""

from sklnc.datasets._literature._reader import Papers, read_papers
from sklnc.datasets._literature._store import current_papers, update_papers

__all__ = ["Papers", "current_papers", "read_papers", "update_papers"]
