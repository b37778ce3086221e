"""Reading a disease hierarchy: OBO, MeSH tree numbers, or a table of edges."""

import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd

from sklnc.datasets._columns import each_distinct, find_table, from_sheets, require_filled
from sklnc.datasets._log import ReadLog
from sklnc.datasets._names import clean, disease_key
from sklnc.datasets._resolve import Vocabulary
from sklnc.datasets._sheets import File, Sheet

_ENDS = ["child", "parent"]
_TREE_NUMBER = r"[A-Za-z]\d\d(?:\.\d+)*"


@dataclass(frozen=True)
class Ontology:
    """Edges between the names of live terms, and the ids and synonyms that lead to them."""

    edges: pd.DataFrame
    vocabulary: Vocabulary
    ids: dict[str, str]


def read_hierarchy(file: File, log: ReadLog) -> Ontology | pd.DataFrame:
    """Return an ontology, a table of ``child, parent``, or one of ``disease, tree_number``."""
    if re.search(rb"(?m)^\[Term\]\s*$", file.content) and not file.is_workbook:
        return read_obo(file)

    def read(sheet: Sheet) -> pd.DataFrame | None:
        edges = find_table(sheet, _ENDS, (), log)
        if edges is None:
            return find_mesh_trees(sheet, log)
        # A root may be listed with no parent.
        return require_filled(edges, ["child"], sheet.source)[edges["parent"] != ""]

    return from_sheets(file, read, _ENDS, log)


def read_obo(file: File) -> Ontology:
    """Read the `is_a` edges, exact synonyms and ids of an OBO file."""
    import obonet

    # One Disease Ontology release lacks the blank line before a stanza that obonet needs.
    text = re.sub(r"(?m)^(?=\[\w+\]\s*$)", "\n", file.text())
    try:
        graph = obonet.read_obo(
            io.StringIO("ontology: input\n" + text, newline=None), ignore_obsolete=False
        )
    except (ValueError, KeyError) as error:
        cause = " ".join(str(error).split())
        raise ValueError(f"{file.name} is not an OBO file that can be read: {cause}") from None
    terms = {id_: term for id_, term in graph.nodes(data=True) if "name" in term}
    live = {
        id_: clean(term["name"]) for id_, term in terms.items() if term.get("is_obsolete") != "true"
    }
    aliases = []
    for id_, term in terms.items():
        synonyms = (re.match(r'"((?:[^"\\]|\\.)*)"\s*EXACT', s) for s in term.get("synonym", ()))
        others = [id_, term["name"], *term.get("alt_id", ())]
        others += [re.sub(r"\\(.)", r"\1", match[1]) for match in synonyms if match]
        heirs = [id_] if id_ in live else term.get("replaced_by", ())
        aliases += [(other, live[heir]) for heir in heirs if heir in live for other in others]
    vocabulary = Vocabulary(file.name, "disease", live.values(), aliases)
    # An obsolete term without a stated heir lives on where its name became another's synonym.
    for id_ in terms.keys() - live.keys():
        if heir := vocabulary.lookup(disease_key(terms[id_]["name"].removeprefix("obsolete "))):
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
    )


def find_mesh_trees(sheet: Sheet, log: ReadLog) -> pd.DataFrame | None:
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
    log.record(sheet.source, "left out", "rows without a tree number, such as a header", skipped)
    return require_filled(trees[valid], ["disease"], sheet.source)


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
