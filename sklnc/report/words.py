"""Saying, for each list, what was asked and how far to trust the answer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from sklnc._utils import Side, count, other_side, quote
from sklnc.datasets import STATUSES, Dataset, GeneList
from sklnc.evaluation.list_check import ListCheck, Tally, Verdict
from sklnc.genome import tables_of

if TYPE_CHECKING:
    from sklnc.shortlists import Listing

_NOUN = {"disease": "disease(s)", "lncrna": "lncRNA(s)"}


@dataclass(frozen=True)
class ListNote:
    """The words that go with one list, as run.json has them.

    Attributes
    ----------
    side, name, unstudied
        Which list it is.
    literature : str
        Where the knowledge of its query ends. Empty if the data has no dates.
    reading : str
        What was typed, what that was read as, and the names whose links are not offered.
    trust : str
        How many links it has, and how such lists did.
    confirmation, among : str
        What other databases say, and what became of an experiment's genes. Empty without them.
    """

    side: Side
    name: str
    literature: str
    reading: str
    trust: str
    confirmation: str
    unstudied: bool
    among: str

    @property
    def opening(self) -> str:
        """What to say before a query's first list."""
        return sentences(self.literature, self.reading)

    @property
    def findings(self) -> list[str]:
        """What there is to say of the candidates, in the order of reading."""
        return list(filter(None, [self.trust, self.among, self.confirmation]))


def describe_list(listing: Listing, data: Dataset, genes: GeneList | None) -> ListNote:
    """Put the facts of one list into words."""
    kind = listing.kind
    if len(listing.places):
        trust = sentences(_track_record(listing, data), _borrowing(listing))
    elif genes:
        trust = f"None of your genes is {'an unstudied' if kind.unstudied else 'a'} candidate."
    else:
        trust = "Every candidate is known already, so there is no list."
    return ListNote(
        side=kind.side,
        name=listing.name,
        literature=_literature(listing, data),
        reading=_reading(listing, data),
        trust=trust,
        confirmation=""
        if listing.confirmed is None
        else _confirmed(listing.confirmed, kind.unstudied),
        unstudied=kind.unstudied,
        among=_among(listing, genes) if genes else "",
    )


def describe_check(check: ListCheck) -> str:
    """Say in a sentence or two what a `ListCheck` found over all its lists."""
    total, lists = check.overall, "unstudied lists" if check.unstudied else "lists"
    return sentences(
        f"{_protocol(check)}, the top-{check.top} {lists} of "
        f"{count(total.lists, _NOUN[check.side])} held {total.model_hits:,.0f} of their "
        f"{_sought(check, total)} ({total.model_hits / total.length:.1%} of the listed "
        f"candidates). Lists by {check.baseline} alone held {total.baseline_hits:,.0f} "
        f"({total.baseline_hits / total.length:.1%}).",
        _verdict(check, total),
    )


def describe_literature(data: Dataset) -> str:
    """Say where the knowledge of the data as a whole ends; empty if it has no dates."""
    if day := data.literature.as_of:
        return f"The literature is known up to {day}."
    return f"The links come from {_each(data.last_years)}." if data.last_years else ""


def general_caveats(data: Dataset) -> list[str]:
    """Say what holds for every list of this data."""
    caveats = [
        "A score only orders the candidates; it does not say how likely a link is to be true.",
        "A link that the data has under a synonym or a subtype is not offered.",
        "The popularity rank is a candidate's place by its number of links alone.",
        "The reasons are facts in the data; `sklnc explain` shows the workings of the model.",
    ]
    if tables_of(data.side_info):
        caveats.append(
            "Specificity is the share of the best studied other diseases that neither have the "
            "lncRNA nor would be offered it: 0 is a candidate for anything, 1 for this disease "
            "alone."
        )
    return caveats


def sentences(*texts: str) -> str:
    """Join those texts that are not empty."""
    return " ".join(filter(None, texts))


def _literature(listing: Listing, data: Dataset) -> str:
    if day := data.literature.as_of:
        return (
            f"What is known of {listing.name} ends on {day}, with the titles of papers up to then."
        )
    if not data.last_years:
        return ""
    name, partial = listing.name, data.partial_sources
    ends = {source: year for source, year in listing.sources.items() if source not in partial}
    if ends:
        text = f"What is known of {name} ends in {max(ends.values())} ({_each(ends)})"
    else:
        ends = {source: year for source, year in data.last_years.items() if source not in partial}
        text = f"No dated report on {name} is in the sources ({_each(ends)})"
    if later := {s: y for s, y in listing.sources.items() if y > max(ends.values(), default=0)}:
        text += f", but for some links without their papers ({_each(later)})"
    return f"{text}. Search for later papers on a candidate."


def _each(ends: dict[str, int]) -> str:
    return "; ".join(f"{source} to {ends[source]}" for source in sorted(ends, key=ends.__getitem__))


def _reading(listing: Listing, data: Dataset) -> str:
    texts, typed = [], listing.typed
    if typed:
        identifier = data.identifier(listing.kind.side, listing.name)
        name = f"{listing.name} ({identifier})" if identifier else listing.name
        texts.append(f"{quote(typed)} {'are' if typed[1:] else 'is'} read as {name}.")
    if listing.kind.side == "lncrna" and (doubt := data.gene_table.doubt_of_kind(listing.name)):
        texts.append(f"It is {doubt}.")
    if listing.related:
        texts.append(f"Links under {quote(listing.related, 3)} count as known.")
    return sentences(*texts)


def _track_record(listing: Listing, data: Dataset) -> str:
    offers = _NOUN[other_side(listing.kind.side)]
    if not listing.n_known and tables_of(data.side_info):
        return (
            "It has no known link, so the list rests on the genome's tables and on what is studied "
            "elsewhere, and lists like it cannot be checked."
        )
    if not listing.n_known:
        return (
            "It has no known link, so there is nothing to go on: the list only shows which "
            f"{offers.replace('(s)', 's')} are most studied elsewhere, and lists like it "
            "cannot be checked."
        )
    links = f"It has known links to {count(listing.n_known, offers)}."
    check, own, alike = listing.check, listing.own, listing.alike
    if check is None:
        return f"{links} No list of this kind was checked against hidden links."
    if own and alike in (None, own):
        return sentences(links, _own_record(check, own), _verdict(check, own))
    if alike is None:
        return f"{links} No list with about as many could be checked."
    unchecked = f"Its own list could not be checked. {_protocol(check)}:"
    first = _own_record(check, own) if own else unchecked
    return sentences(links, first, _record_of_alike(check, alike), _verdict(check, alike))


def _own_record(check: ListCheck, own: Tally) -> str:
    if not own.hidden:
        return f"{_protocol(check)}, it had no link to find."
    return (
        f"{_protocol(check)}, its top {own.length} held {own.model_hits:.0f} of its "
        f"{_sought(check, own)}, and {check.baseline}'s {own.baseline_hits:.0f}."
    )


def _record_of_alike(check: ListCheck, alike: Tally) -> str:
    sizes = " to ".join(f"{n:,}" for n in sorted({alike.fewest_known, alike.most_known}))
    return (
        f"Lists like it ({alike.lists:,}, with {sizes} known) held "
        f"{alike.model_hits / alike.lists:.1f} on average, and {check.baseline}'s "
        f"{alike.baseline_hits / alike.lists:.1f}."
    )


def _borrowing(listing: Listing) -> str:
    if listing.lenders is None or listing.name in listing.lenders:
        return ""
    if listing.lenders:
        return f"It has no fold changes of its own, and borrows those of {quote(listing.lenders)}."
    return "It has no fold changes of its own, and no near relative has any."


def _among(listing: Listing, genes: GeneList) -> str:
    counts, texts, listed = genes.genes["status"].value_counts(), [], listing.rows["lncrna"]
    if not listing.kind.unstudied:
        tally = "; ".join(f"{status} {counts[status]:,}" for status in STATUSES if status in counts)
        texts.append(f"Your {count(len(genes.genes), 'row(s)')}, by status: {tally}.")
        if genes.direction:
            texts.append(f"In your table, {genes.direction}.")
        if "not recognised" in counts and not genes.data.side_info.has("genes"):
            texts.append("With --dataset human or --genes, more are recognised.")
    if "adjusted_p" in genes.genes and not genes.cut_offs:
        is_changed = genes.candidates["adjusted_p"] <= 0.05
        if n_unchanged := (~is_changed[listed]).sum():
            texts.append(
                f"{n_unchanged:,} of these {len(listed):,} did not change significantly in your "
                f"table; --max-padj 0.05 ranks only the {count(is_changed.sum(), 'candidate(s)')} "
                "that did."
            )
    if listing.check and not listing.check.among and len(listed):
        texts.append("Your genes are too few for a check, so it is of lists from all genes.")
    return sentences(*texts)


def _confirmed(counts: pd.Series, unstudied: bool) -> str:
    if not counts["covered"]:
        return "Check: not covered. The other databases have nothing on this disease."
    text = f"Check: other databases confirm {counts['confirmed']} of {counts['length']}"
    if not unstudied:
        text += f"; of a list by popularity alone, {counts['popularity_confirmed']}"
    text += "."
    if reused := counts["not_independent"]:
        text += f" Not counted: {reused}, reported only by papers that the data has."
    if lacking := counts["length"] - counts["covered"]:
        text += f" Not covered by them: {count(lacking, 'disease(s)')}."
    return text


def _protocol(check: ListCheck) -> str:
    text = f"Trained on the reports up to {check.year}"
    if check.year is None:
        text = "With a fifth of the links hidden"
    return f"{text}, and choosing among the given genes" if check.among else text


def _sought(check: ListCheck, tally: Tally) -> str:
    what = "hidden link(s)" if check.year is None else "link(s) first reported later"
    return count(tally.hidden, what)


def _verdict(check: ListCheck, tally: Tally) -> str:
    return {
        Verdict.BETTER: "",
        Verdict.UNCLEAR: "That gain may be chance.",
        Verdict.NO_BETTER: f"Here the model does no better than {check.baseline}.",
    }[tally.verdict]
