"""Saying, for each list, what was asked and how far to trust the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from sklnc._utils import SIDES, Side, count, quote
from sklnc.datasets import STATUSES, Dataset, GeneList
from sklnc.evaluation import ListCheck
from sklnc.ranking import count_confirmed, fold_change_lenders, has_genome

# Lists are alike if their numbers of known links differ by at most this factor.
_ALIKE = 3
_NOUN = {"disease": "disease(s)", "lncrna": "lncRNA(s)"}
_OFFERS = {"disease": "lncRNA(s)", "lncrna": "disease(s)"}


@dataclass(frozen=True)
class ListNote:
    """The words that go with one list.

    Attributes
    ----------
    side : {"disease", "lncrna"}
        What the list is for.
    name : str
        Its query, as it was read.
    reading : str
        What was typed, what that was read as, and the names whose links are not offered.
    trust : str
        How many links it has, and how such lists did.
    confirmation : str
        What other databases say; empty without them.
    unstudied : bool
        Whether it lists only lncRNAs without any link.
    among : str
        What became of an experiment's genes; empty without one.

    See Also
    --------
    describe_lists : Writes one for each list.
    rank_page : Shows them.

    Examples
    --------
    >>> from sklnc.estimators import DegreeBaseline
    >>> from sklnc.ranking import rank_candidates
    >>> data = Dataset([("LNC-A", "rot"), ("LNC-B", "wilt")])
    >>> candidates = rank_candidates(DegreeBaseline().fit(*data.pairs()), data, disease="rot")
    >>> (note,) = describe_lists(candidates, data)
    >>> note.side, note.name, note.unstudied
    ('disease', 'rot', False)
    """

    side: Side
    name: str
    reading: str
    trust: str
    confirmation: str
    unstudied: bool = False
    among: str = ""

    @property
    def texts(self) -> list[str]:
        """All that there is to say, in the order of reading."""
        return list(filter(None, [self.reading, self.trust, self.among, self.confirmation]))


def describe_lists(
    candidates: pd.DataFrame,
    data: Dataset,
    *,
    queries: Mapping[Side, Sequence[str]] | None = None,
    checks: Sequence[ListCheck] = (),
    reports: pd.DataFrame | None = None,
    unstudied: bool = False,
    among: GeneList | None = None,
) -> list[ListNote]:
    """Write the words that go with each list.

    Parameters
    ----------
    candidates : DataFrame
        As `rank_candidates` returns.
    data : Dataset
    queries : dict, optional
        The queries of each side, as typed, so that one without a candidate is described too.
    checks : sequence of ListCheck, optional
        As `check_lists` returns.
    reports : DataFrame, optional
        Other databases, as `read_reports` returns.
    unstudied : bool, default=False
        As it was given to `rank_candidates`.
    among : GeneList, optional
        The experiment that the candidates were chosen from.

    Returns
    -------
    list of ListNote
    """
    confirmed = None
    if reports is not None and len(candidates):
        confirmed = count_confirmed(
            candidates, data, reports, among.candidates.index if among else None
        )
    notes = []
    for side in SIDES[::-1]:
        read = data.read_queries(side, (queries or {}).get(side, ()))
        listed = dict.fromkeys(candidates[side][candidates["ranked_for"] == side])
        if not (names := list(dict.fromkeys([*read.values(), *listed]))):
            continue
        check = next(
            (check for check in checks if (check.side, check.unstudied) == (side, unstudied)), None
        )
        past = _Precedents(check) if check else None
        biology = _fold_change_notes(data, names) if side == "disease" else {}
        linked = data.associations[side].value_counts().index.to_numpy()
        under = data.covers(side, linked.tolist(), names).T.tocsr().sorted_indices()
        for i, n_known in enumerate(data.count_links(side, names).tolist()):
            name, typed = names[i], [query for query in read if read[query] == names[i]]
            others = [
                n for n in linked[under.indices[slice(*under.indptr[i : i + 2])]] if n != name
            ]
            trust, confirmation = "Every candidate is known already, so there is no list.", ""
            if among:
                trust = f"None of your genes is {'an unstudied' if unstudied else 'a'} candidate."
            if name in listed:
                trust = _trust(side, name, n_known, past, has_genome(data)) + biology.get(name, "")
                confirmation = (
                    "" if confirmed is None else _confirmed(confirmed.loc[side, name], unstudied)
                )
            reading = _reading(typed, name, data.identifier(side, name), others)
            account = _among(among, candidates, check, unstudied) if among else ""
            notes.append(ListNote(side, name, reading, trust, confirmation, unstudied, account))
    return notes


def describe_check(check: ListCheck) -> str:
    """Say in a sentence or two what a `ListCheck` found over all its lists."""
    totals = check.lists.sum()
    model, popularity = totals["model_hits"], totals["popularity_hits"]
    return (
        f"{_protocol(check)}, the top-{check.top} {'unstudied ' * check.unstudied}lists of "
        f"{count(len(check.lists), _NOUN[check.side])} held {model:,.0f} of their "
        f"{count(totals['hidden'], _sought(check))} ({model / totals['length']:.1%} of the listed "
        f"candidates). Lists by {check.baseline} alone held {popularity:,.0f} "
        f"({popularity / totals['length']:.1%}).{_verdict(check.lists, check)}"
    )


def general_caveats(data: Dataset) -> list[str]:
    """Say what holds for every list of this data."""
    specificity = (
        "Specificity is the share of the best studied other diseases that neither have the lncRNA "
        "nor would be offered it: 0 is a candidate for anything, 1 for this disease alone."
    )
    return [
        "A score only orders the candidates; it does not say how likely a link is to be true.",
        "A link that the data has under a synonym or a subtype is not offered.",
        "The popularity rank is a candidate's place by its number of links alone.",
        "The reasons are facts in the data; `sklnc explain` shows the workings of the model.",
        *[specificity] * has_genome(data),
    ]


def _among(among: GeneList, listed: pd.DataFrame, check: ListCheck | None, unstudied: bool) -> str:
    counts, sentences = among.genes["status"].value_counts(), []
    if not unstudied:
        tally = "; ".join(f"{status} {counts[status]:,}" for status in STATUSES if status in counts)
        sentences.append(f"Your {count(len(among.genes), 'row(s)')}, by status: {tally}.")
        if "not recognised" in counts and not among.data.side_info.has("genes"):
            sentences.append("With --dataset human or --genes, more are recognised.")
    if "adjusted_p" in among.genes and not among.cut_offs:
        is_changed = among.candidates["adjusted_p"] <= 0.05
        if n_unchanged := (~is_changed[listed["lncrna"]]).sum():
            sentences.append(
                f"{n_unchanged:,} of these {len(listed):,} did not change significantly in your "
                f"table; --max-padj 0.05 ranks only the {count(is_changed.sum(), 'candidate(s)')} "
                "that did."
            )
    if check and not check.among and len(listed):
        sentences.append("Your genes are too few for a check, so it is of lists from all genes.")
    return " ".join(sentences)


def _reading(typed: list[str], name: str, identifier: str | None, others: list[str]) -> str:
    read_as = name + (f" ({identifier})" if identifier else "")
    text = f"{quote(typed)} {'are' if typed[1:] else 'is'} read as {read_as}." if typed else ""
    return (text + f" Links under {quote(others, 3)} count as known." * bool(others)).strip()


class _Precedents:
    """How the lists of a check did, worked out once for each number of known links."""

    def __init__(self, check: ListCheck) -> None:
        self.check, self.lists = check, check.lists.to_dict("index")
        self.like = cache(self._like)

    def _like(self, n_known: int) -> tuple[set[str], str]:
        lists, baseline = self.check.lists, self.check.baseline
        alike = lists[lists["known"].between(n_known / _ALIKE, n_known * _ALIKE)]
        means = alike.mean()
        sizes = dict.fromkeys(f"{n:,}" for n in (alike["known"].min(), alike["known"].max()))
        return set(alike.index), (
            f"Lists like it ({len(alike):,}, with {' to '.join(sizes)} known) held "
            f"{means['model_hits']:.1f} on average, and {baseline}'s "
            f"{means['popularity_hits']:.1f}.{_verdict(alike, self.check)}"
        )


def _trust(side: Side, name: str, n_known: int, past: _Precedents | None, genome: bool) -> str:
    if not n_known and genome:
        return (
            "It has no known link, so the list rests on the genome's tables and on what is studied "
            "elsewhere, and lists like it cannot be checked."
        )
    if not n_known:
        return (
            "It has no known link, so there is nothing to go on: the list only shows which "
            f"{_OFFERS[side].replace('(s)', 's')} are most studied elsewhere, and lists like it "
            "cannot be checked."
        )
    text = f"It has known links to {count(n_known, _OFFERS[side])}."
    if past is None:
        return f"{text} No list of this kind was checked against hidden links."
    check, (alike, their_record) = past.check, past.like(n_known)
    if own := past.lists.get(name):
        outcome = (
            f"its top {own['length']:.0f} held {own['model_hits']:.0f} of its "
            f"{count(own['hidden'], _sought(check))}, "
            f"and {check.baseline}'s {own['popularity_hits']:.0f}"
        )
        text += f" {_protocol(check)}, {outcome if own['hidden'] else 'it had no link to find'}."
        if alike <= {name}:
            return text + _verdict(check.lists.loc[[name]], check)
    elif not alike:
        return f"{text} No list with about as many could be checked."
    else:
        text += f" Its own list could not be checked. {_protocol(check)}:"
    return f"{text} {their_record}"


def _fold_change_notes(data: Dataset, diseases: list[str]) -> dict[str, str]:
    """Say of each disease without a table of its own whose fold changes it borrows."""
    notes = {}
    for disease, lenders in fold_change_lenders(data, diseases).items():
        if disease not in lenders:
            lent = f"borrows those of {quote(lenders)}" if lenders else "no near relative has any"
            notes[disease] = f" It has no fold changes of its own, and {lent}."
    return notes


def _confirmed(counts: Any, unstudied: bool) -> str:
    if not counts["covered"]:
        return "Check: not covered. The other databases have nothing on this disease."
    text = f"Check: other databases confirm {counts['confirmed']} of {counts['length']}"
    text += f"; of a list by popularity alone, {counts['popularity_confirmed']}" * (not unstudied)
    text += "."
    if reused := counts["not_independent"]:
        text += f" Not counted: {reused}, reported only by papers that the data has."
    if lacking := counts["length"] - counts["covered"]:
        text += f" Not covered by them: {count(lacking, 'disease(s)')}."
    return text


def _protocol(check: ListCheck) -> str:
    among = ", and choosing among the given genes" * check.among
    if check.year is None:
        return f"With a fifth of the links hidden{among}"
    return f"Trained on the reports up to {check.year}{among}"


def _sought(check: ListCheck) -> str:
    return "hidden link(s)" if check.year is None else "link(s) first reported later"


def _verdict(lists: pd.DataFrame, check: ListCheck) -> str:
    gains = lists["model_hits"] - lists["popularity_hits"]
    if round(gains.sum()) <= 0:
        return f" Here the model does no better than {check.baseline}."
    # Two standard deviations of the sum, if either side were as likely to win each list.
    return " That gain may be chance." * bool(gains.sum() < 2 * np.sqrt((gains**2).sum()))
