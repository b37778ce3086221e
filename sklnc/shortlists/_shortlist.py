"""The result of a question."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from sklnc import report
from sklnc._beside import beside
from sklnc._folder import Folder, result_files
from sklnc._utils import count, quote
from sklnc.datasets import Dataset, GeneList
from sklnc.evaluation.list_check import ListCheck, Tally
from sklnc.ranking import known_links
from sklnc.ranking.lists import ListKind
from sklnc.ranking.reasons import Reasons
from sklnc.report.brief import notebook_view
from sklnc.report.record import labelled_csv, write_run
from sklnc.report.words import ListNote, describe_check, describe_list
from sklnc.shortlists._listing import Listing
from sklnc.shortlists._question import Question


@dataclass(frozen=True, eq=False, repr=False)
class Shortlist:
    """New candidates, their reasons, and how far to trust them, as `shortlist` returns them.

    Attributes
    ----------
    candidates : DataFrame
        The lists, as in ``candidates.csv``.
    unstudied : DataFrame
        The lists of lncRNAs without any link. It has no rows if the data has no genome.
    among : DataFrame
        Every row of an experiment, with its rank or the reason why it has none. Empty without one.
    checks : DataFrame
        How the lists did on hidden links. Each has up to three rows, ``checked_on`` "its own list",
        "lists like it" and "all lists", with the model's hits, the baseline's and a ``verdict``.
    known : DataFrame
        The reports by which pairs of the queries are known, as `known_links` gives them.
    retracted : DataFrame
        The reports on them in retracted papers, by which no pair is known.
    methods : str
        A paragraph for a paper, with its references.
    question, options, tables, listings, list_checks, reasons : object
        What the page, the workbook and the command are written from.

    See Also
    --------
    shortlist : Makes one.

    Examples
    --------
    >>> from sklnc import shortlist
    >>> from sklnc.datasets import make_dataset
    >>> result = shortlist(make_dataset(30, 20, 100), "synthetic blorquim 1", top=3)
    >>> result
    Shortlist(3 candidates for 'synthetic blorquim 1')
    >>> factors = result.explain(result.candidates["lncrna"][0])
    >>> int(factors["rank"][0])
    1
    """

    question: Question
    options: dict[str, Any]
    tables: dict[ListKind, pd.DataFrame]
    listings: list[Listing]
    list_checks: dict[ListKind, ListCheck]
    reasons: Reasons
    known: pd.DataFrame
    retracted: pd.DataFrame
    among: pd.DataFrame

    @property
    def data(self) -> Dataset:
        """The data, with the fold changes of any experiment."""
        return self.question.data

    @property
    def genes(self) -> GeneList | None:
        """The experiment that the candidates were chosen from."""
        return self.question.genes

    @cached_property
    def candidates(self) -> pd.DataFrame:
        """The main lists."""
        main = [table for kind, table in self.tables.items() if not self.is_beside(kind)]
        return pd.concat(main, ignore_index=True)

    @cached_property
    def unstudied(self) -> pd.DataFrame:
        """The lists of lncRNAs without any link."""
        found = (table for kind, table in self.tables.items() if kind.unstudied)
        return next(found, self.candidates.head(0))

    @cached_property
    def checks(self) -> pd.DataFrame:
        """How each list, lists like it and all lists did on hidden links."""
        overall = {kind: check.overall for kind, check in self.list_checks.items()}
        rows = []
        for own in self.listings:
            if own.check is None:
                continue
            about = own.kind.side, own.name, own.kind.unstudied, own.check.year, own.check.baseline
            scopes = {"its own list": own.own, "lists like it": own.alike}
            scopes["all lists"] = overall[own.kind]
            rows += [(*about, scope, *tally) for scope, tally in scopes.items() if tally]
        columns = ["ranked_for", "query", "unstudied", "year", "baseline", "checked_on"]
        return pd.DataFrame(rows, columns=[*columns, *Tally._fields]).astype({"verdict": str})

    @cached_property
    def notes(self) -> dict[Listing, ListNote]:
        """The words that go with each list."""
        return {own: describe_list(own, self.data, self.genes) for own in self.listings}

    @cached_property
    def methods(self) -> str:
        """A paragraph for a paper, with its references."""
        return report.write_methods(self)

    def is_beside(self, kind: ListKind) -> bool:
        """Tell whether lists of this kind stand beside the main ones."""
        return kind.unstudied and not self.options["unstudied"]

    def explain(self, lncrna: str, disease: str | None = None) -> pd.DataFrame:
        """Say why a pair is known, or where it ranks and why, as ``sklnc explain`` does.

        Parameters
        ----------
        lncrna : str
            A symbol, alias or id.
        disease : str, optional
            Needed only if there is not just one disease with a list.

        Returns
        -------
        DataFrame
            The factors of `explain_score` or, for a known pair, the reports of `known_links`.
        """
        if disease is None:
            diseases = {own.name for own in self.listings if own.kind.side == "disease"}
            if len(diseases) != 1:
                raise ValueError(f"Say for which disease to explain {lncrna}.")
            disease = diseases.pop()
        (disease,), (lncrna,) = self.data.find("disease", disease), self.data.find("lncrna", lncrna)
        known = known_links(self.data, disease=disease, lncrna=lncrna)
        return known if len(known) else self.question.explain(disease, lncrna)

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the files of ``sklnc rank`` into a folder.

        The results of an earlier run there are replaced. A file of yours never is.

        Parameters
        ----------
        folder : path
        """
        names, inputs = result_files("rank", self.options), map(Path, self.data.log.checksums)
        target = Folder(Path(folder).expanduser(), names, inputs)
        write_run(target, "rank", self.options, self.data, self.files(), self.record())

    def files(self, on_two_cores: bool = False) -> dict[str, str | bytes]:
        """Return the content of each file that `save` writes, but for the record of the run."""
        lists = {"candidates.csv": self.candidates}
        if any(map(self.is_beside, self.tables)):
            lists["unstudied.csv"] = self.unstudied
        if self.genes:
            lists["among.csv"] = self.among
        methods = self.methods

        def write_tables() -> dict[str, str | bytes]:
            texts = {name: labelled_csv(table, self.data) for name, table in lists.items()}
            return {**texts, "candidates.xlsx": report.rank_workbook(self)}

        with beside(write_tables, on_two_cores) as wait_for_tables:
            page = report.rank_page(self)
            return wait_for_tables() | {"report.html": page, "methods.txt": methods}

    def record(self) -> dict[str, Any]:
        """Return what run.json says of the fit and the lists."""
        return self.question.record() | {
            "list_checks": [describe_check(check) for check in self.list_checks.values()],
            "lists": [vars(note) for note in self.notes.values()],
        }

    def _repr_html_(self) -> str:
        return notebook_view(self)

    def __repr__(self) -> str:
        names = dict.fromkeys(own.name for own in self.listings)
        return f"Shortlist({count(len(self.candidates), 'candidate(s)')} for {quote(names, 3)})"
