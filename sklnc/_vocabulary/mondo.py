"""The built-in vocabulary: the Mondo Disease Ontology (Monarch Initiative, CC BY 4.0)."""

import re
from functools import cache

from sklnc._cache import kept, without_collection
from sklnc._vocabulary.abbreviations import CERTAIN
from sklnc._vocabulary.keys import clean, disease_key, fold
from sklnc._vocabulary.lexicon import Lexicon
from sklnc._vocabulary.words import is_true_synonym, loose_words, words

_ID = re.compile(r"(?:https?://\S*/)?mondo[:_] ?(\d{1,7})")
# The adrenal gland is no part of the kidney.
_MISPLACED = {("adrenal cortex carcinoma", "renal cell carcinoma")}
_SHORT_FORM = re.compile(r" ?\([A-Za-z-]{2,6}\)$")


class Mondo(Lexicon):
    """MONDO's live terms, by their labels.

    Attributes
    ----------
    release : str
    ids : dict
        The id of each label.
    """

    def __init__(self) -> None:
        from cellxgene_ontology_guide import supported_versions

        schema = supported_versions.CXGSchema()
        terms, self.release = (
            schema.ontology("MONDO"),
            schema.supported_ontologies["MONDO"]["version"],
        )
        supported_versions.clear_ontology_file_cache()
        self._labels = {id_: term["label"] for id_, term in terms.items() if not term["deprecated"]}
        self.ids = {label: id_ for id_, label in self._labels.items()}
        edges = [
            (label, self._labels[above])
            for id_, label in self._labels.items()
            for above, steps in terms[id_]["ancestors"].items()
            if steps == 1 and above in self._labels
        ]
        edges = [edge for edge in edges if edge not in _MISPLACED]
        names = [
            (name, label)
            for id_, label in self._labels.items()
            for name in {label, *terms[id_].get("synonyms", ())}
        ]
        for id_, term in terms.items():
            if term["deprecated"] and (heir := self._labels.get(term.get("replaced_by"))):
                self._labels[id_] = heir
                names.append((term["label"].removeprefix("obsolete "), heir))
        super().__init__(edges, names)

    def lookup(self, name: str) -> str | None:
        """Return the label of the one term that a name certainly means."""
        if name in self.ids:
            return name
        if match := _ID.fullmatch(fold(name)):
            return self._labels.get(f"MONDO:{int(match[1]):07}")
        name = CERTAIN.get(fold(name), clean(name))
        if (label := self._by_words(name)) is not None:
            return label
        # Curators write "cancer" for a carcinoma. Where MONDO has both, they have been found.
        if (label := self._by_words(re.sub(r"(?i)\bcancers?\b", "carcinoma", name))) is not None:
            return label
        # "Hepatocellular carcinoma (HCC)", but not "lung cancer (NSCLC)".
        if (match := _SHORT_FORM.search(name)) and (label := self.lookup(name[: match.start()])):
            short = fold(match[0].strip(" ()"))
            return label if short not in CERTAIN or self.lookup(short) == label else None
        return None

    def _by_words(self, name: str) -> str | None:
        own = words(name)
        alike = [entry for entry in self.entries(loose_words(name)) if words(entry[0]) == own]
        found = [entry for entry in alike if entry[0] == entry[1]]
        found = found or [entry for entry in alike if is_true_synonym(*entry)]
        if len({term for _, term in found}) > 1:
            found = [entry for entry in found if disease_key(entry[0]) == disease_key(name)]
        return found[0][1] if len({term for _, term in found}) == 1 else None


@cache
def mondo() -> Mondo:
    """Load MONDO, once. Its index takes five times as long to build as to read back."""
    with without_collection():
        return kept("MONDO", Mondo)
