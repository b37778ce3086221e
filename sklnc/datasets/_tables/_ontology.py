"""Reading a disease hierarchy: OBO, MeSH tree numbers, or a table of edges."""

import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from sklnc.datasets._names import Vocabulary, clean, disease_key
from sklnc.datasets._tables._columns import each_distinct, find_table, require_filled, usable
from sklnc.datasets._tables._files import File
from sklnc.datasets._tables._links import LinkOptions
from sklnc.datasets._tables._sheets import Sheet, read_sheets

_ENDS = ["child", "parent"]
_TREE_NUMBER = r"[A-Za-z]\d\d(?:\.\d+)*"


@dataclass(frozen=True)
class Ontology:
    """Edges between the names of live terms, and the ids and synonyms that lead to them."""

    edges: pd.DataFrame
    vocabulary: Vocabulary
    ids: dict[str, str]
    synonyms: list[tuple[str, str]]


def read_hierarchy(
    file: File, keys: Sequence[str], options: LinkOptions
) -> Ontology | pd.DataFrame:
    """Return an ontology, a table of ``child, parent``, or one of ``disease, tree_number``."""
    if not file.is_workbook and re.search(r"(?:^|[\r\n])\[Term\]", file.text):
        return read_obo(file)

    def read(sheet: Sheet) -> pd.DataFrame | None:
        edges = find_table(sheet, _ENDS)
        if edges is None:
            return find_mesh_trees(sheet)
        # A root may be listed with no parent.
        return require_filled(edges, ["child"], sheet)[edges["parent"] != ""]

    return pd.concat(usable({sheet: read(sheet) for sheet in read_sheets(file)}, _ENDS))


def read_obo(file: File) -> Ontology:
    """Read the unconditional `is_a` edges, exact synonyms and ids of an OBO file."""
    import obonet

    lines = ["ontology: input"]
    for line in filter(None, map(str.strip, io.StringIO(file.text, newline=None))):
        # obonet ends a stanza at a blank line and nowhere else, and overlooks conditions.
        if not (line.startswith("is_a:") and "gci_" in line):
            lines += ["", line] if line.startswith("[") else [line]
    try:
        graph = obonet.read_obo(io.StringIO("\n".join(lines)), ignore_obsolete=False)
    except (ValueError, KeyError) as error:
        cause = " ".join(str(error).split())
        raise ValueError(f"{file.name} is not an OBO file that can be read: {cause}") from None
    terms = {id_: term for id_, term in graph.nodes(data=True) if "name" in term}
    names = {id_: _unescaped(term["name"]) for id_, term in terms.items()}
    live = {id_: name for id_, name in names.items() if terms[id_].get("is_obsolete") != "true"}
    former = {id_: re.sub("(?i)^obsolete:? ", "", names[id_]) for id_ in names.keys() - live.keys()}
    file.check_spelling(live.values())

    def heirs(id_: str, passed: tuple[str, ...] = ()) -> list[str]:
        if id_ in live or id_ in passed or id_ not in terms:
            return [live[id_]] if id_ in live else []
        return [
            n for heir in terms[id_].get("replaced_by", ()) for n in heirs(heir, (*passed, id_))
        ]

    certain, synonyms = [], []
    for id_, term in terms.items():
        exact = (re.match(r'"((?:[^"\\]|\\.)*)"\s*EXACT', s) for s in term.get("synonym", ()))
        others, own = [_unescaped(match[1]) for match in exact if match], heirs(id_)
        ids = id_, names[id_], former.get(id_, id_), *term.get("alt_id", ())
        certain += [(other, heir) for heir in own for other in ids]
        synonyms += [(other, heir) for heir in own for other in others]
    vocabulary = Vocabulary(file.name, disease_key, live.values(), certain, synonyms)
    # An obsolete term without a stated heir lives on where its name became another's synonym.
    for id_, name in former.items():
        if heir := vocabulary.lookup(name):
            vocabulary.aliases.setdefault(disease_key(id_), [heir])
    edges = [
        (live[child], live[parent])
        for child, parent, relation in graph.edges(keys=True)
        if relation == "is_a" and child in live and parent in live
    ]
    return Ontology(
        pd.DataFrame(edges, columns=_ENDS, dtype=object),
        vocabulary,
        {name: id_ for id_, name in live.items()},
        synonyms,
    )


def _unescaped(text: str) -> str:
    return clean(re.sub(r"\\(.)", lambda match: " " if match[1] in "Wnt" else match[1], text))


def find_mesh_trees(sheet: Sheet) -> pd.DataFrame | None:
    """Find headings and their tree numbers by content, since MeSH's own files have no header."""
    sample = sheet.cells.head(200)
    shares = sample.apply(lambda column: column.str.strip().str.fullmatch(_TREE_NUMBER).mean())
    if len(shares) < 2 or shares.max() < 0.5:
        return None
    numbers = each_distinct(sheet.cells[shares.idxmax()], clean).str.upper()
    headings = each_distinct(sheet.cells[shares.drop(shares.idxmax()).index[0]], clean)
    # In fixed-width listings, the end of a long tree number spills into the heading.
    spilt = headings.str.extract(r"^((?:\.\d+)*) ?(.*)$")
    trees = pd.DataFrame({"disease": spilt[1], "tree_number": numbers + spilt[0]}, dtype=object)
    valid = trees["tree_number"].str.fullmatch(_TREE_NUMBER).astype(bool)
    skipped = ((name, f"row {row}") for row, name in trees["disease"][~valid].items())
    sheet.record("left out", "row(s) without a tree number, such as a header", skipped)
    return require_filled(trees[valid], ["disease"], sheet)


def mesh_edges(
    trees: pd.DataFrame, diseases: Iterable[str], identity: Callable[[str], str] = disease_key
) -> pd.DataFrame:
    """Follow the tree numbers of `diseases` to their roots.

    The rest of MeSH is left out, because its headings as a whole form cycles. An ancestor
    without a heading in `trees` is called by its tree number.
    """
    heading = dict(zip(trees["tree_number"], trees["disease"], strict=True))
    wanted = each_distinct(trees["disease"], identity).isin({identity(name) for name in diseases})
    edges = set()
    for child, number in trees.loc[wanted, ["disease", "tree_number"]].to_numpy():
        while "." in number:
            number = number.rpartition(".")[0]
            parent = heading.get(number, number)
            edges.add((child, parent))
            child = parent
    return pd.DataFrame(
        sorted(edge for edge in edges if edge[0] != edge[1]), columns=_ENDS, dtype=object
    )
