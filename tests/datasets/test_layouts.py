"""Files that two readers would read in two ways. The names are invented."""

import gzip
import io
import lzma
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import savemat

from sklnc.datasets import read_dataset

LINKS = {("ZIB1", "leaf rot"), ("ZIB2", "dry wilt"), ("ZIB3", "leaf rot")}
PAIRS = [["lncrna", "disease"], *map(list, sorted(LINKS))]
CLEAN = "".join(",".join(row) + "\n" for row in PAIRS)
MATRIX = np.array([[1, 0], [0, 1], [1, 0]])


def read(path, **options):
    return read_dataset(path, names_as_typed=True, **options)


def links(path, **options):
    return set(map(tuple, read(path, **options).associations.to_numpy()))


def with_column(title, values, *more):
    """Add a column to the links, and rows of ZIB9 with `more` values."""
    rows = [*PAIRS, *(["ZIB9", f"scab {i}"] for i in range(len(more)))]
    cells = [title, *np.broadcast_to(values, 3), *more]
    return "".join(f'{a},{b},"{cell}"\n' for (a, b), cell in zip(rows, cells, strict=True))


@pytest.fixture
def workbook(tmp_path):
    def workbook(change=lambda book: None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        change(book)
        book.save(tmp_path / "links.xlsx")
        return tmp_path / "links.xlsx"

    return workbook


@pytest.fixture
def lists(write):
    return {
        "lncrnas": write("lncrnas.txt", "ZIB1\nZIB2\nZIB3\n"),
        "diseases": write("diseases.txt", "term_label\nleaf rot\ndry wilt\n"),
    }


@pytest.mark.parametrize(
    "text",
    [
        with_column("associated", "yes", "no", ""),
        with_column("Is associated?", "1.0", "0"),
        with_column("association", "Y", "N"),
        with_column("known", "x", ""),
        with_column("class", "positive", "negative"),
        with_column("label", "1", "-1"),
        with_column("link", "associated", "not associated"),
        with_column(
            "Species name", ["Humans", "mouse, human", "Homo sapiens; Mus musculus"], "rat"
        ),
        with_column("Model", "Homo sapiens (human)", "Mus musculus"),
        with_column("ncRNA_Category", ["lncRNA", "antisense", ""], "circRNA", "miRNA"),
        with_column("Type", "lncRNA", "circular RNA"),
        with_column("strand", ["+", "-", "+"]),
        with_column("papers", ["0", "1", "7"]),
        with_column("Gene", "PROT1").replace("lncrna", "Long non-coding RNA"),
        with_column("lncRNA type", "antisense").replace("lncrna", "Gene"),
        with_column("Host", "human", "mouse", "zebrafish"),
        f"```csv\n{CLEAN}```\n",
        CLEAN + "circZIB9,leaf rot\nhsa_circ_0099999,leaf rot\n",
        'lncrna,disease\n"ZIB1, ZIB3",leaf rot\nZIB2;,dry wilt\nZIB1|ZIB3,leaf rot\n',
        CLEAN + "ZIB1 and ZIB3,leaf rot\nZIB1/ZIB3,leaf rot\n" + '"ZIB1\nZIB3",leaf rot\n',
        "disease/lncRNA,ZIB1,ZIB2,ZIB3\nleaf rot,1,0,1\ndry wilt,0,1,0\n",
        ",ZIB1,ZIB2,ZIB3\nleaf rot,1,0,1\ndry wilt,0,1,0\n",
        "disease,lncRNA-ZIB9,ZIB1,ZIB2,ZIB3\nleaf rot,0,1,0,1\ndry wilt,0,0,1,0\n",
        "lncrna,leaf rot,dry wilt,Total\nZIB1,1,0,1\nZIB2,0,1,1\nZIB3,1,0,1\nGrand Total,2,1,3\n",
        '"","lncrna","leaf rot","dry wilt"\n"1","ZIB1",1,0\n"2","ZIB2",0,1\n"3","ZIB3",1,0\n',
        ",leaf rot,dry wilt\nZIB1,1,0\ncircZIB9,1,1\nZIB2,0,1\nZIB3,1,0\n",
    ],
)
def test_only_the_links_are_read(write, text):
    assert links(write("links.csv", text)) == LINKS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_column("Checked", "yes", "no"), "'Checked' holds yes and no.*--label-column"),
        (with_column("outcome", "TRUE", "FALSE", "unclear"), "'outcome' holds yes and no"),
        (with_column("associated", "yes", "no", "maybe"), "row 6: a label must be"),
        (with_column("linked", "yes (qPCR)", "no (one study)"), "row 2: a label must be"),
        (with_column("Gene", "PROT1").replace("lncrna", "Candidate lncRNA"), "could be in any"),
        (with_column("Gene", "PROT1").replace("lncrna", "name"), "--lncrna-column"),
        (with_column("RNA type", "circRNA", "miRNA"), "no lncRNA, but a mixture"),
        (CLEAN + "ZIB1,#N/A\n", "row 5: '#N/A' stands for a missing disease"),
        (CLEAN + "-,leaf rot\n", "row 5: '-' stands for a missing lncRNA"),
        (CLEAN + '"ZIB1, the long form",leaf rot\n', "row 5: .* one name or several"),
        (CLEAN + 'ZIB4,"leaf rot, dry wilt"\n', "row 5: .* one disease or 2"),
        (CLEAN.replace("lncrna,disease", "disease,lncrna"), "seem swapped"),
        (CLEAN.partition("\n")[2], "--lncrna-column 1 --disease-column 2"),
        ("lncrna,Rot, Dry,wilt\nA,1,0\nB,0,1\n", "header has 4 cells, but no row has more than 3"),
        ("disease/lncRNA,a,b\nc,1,0\nd,0,1\n", "corner cell"),
        ("lncrna,ZIB1,ZIB2\nleaf rot,1,0\ndry wilt,0,1\n", "look like diseases"),
        ("disease,count\nleaf rot,1\ndry wilt,1\n", "needs a header"),
        ("0,1,0\n1,0,0\n", "2 x 3 matrix has no lncRNA names"),
        (",0,1,2\n0,1,0,0\n1,0,1,1\n2,1,0,0\n", "no lncRNA names"),
        ("leaf rot,dry wilt\n1,0\n0,1\n", "no lncRNA names"),
        ("\x00\x01\x02", "neither text nor a workbook"),
    ],
)
def test_two_readings_are_refused_with_the_cause(write, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(write("links.csv", text))


def test_options_settle_the_label_and_a_missing_header(write):
    path = write("links.csv", with_column("Checked", "yes", "no"))
    assert links(path, label_column="checked") == LINKS
    assert links(path, label_column="none") == LINKS | {("ZIB9", "scab 0")}
    bare = write("bare.csv", CLEAN.partition("\n")[2])
    assert links([bare, write("clean.csv", CLEAN)], lncrna_column=1, disease_column=2) == LINKS


def test_the_decision_is_one_line_after_what_was_lost(write):
    data = read(
        write("links.csv", with_column("species", "human", "rat").replace("lncrna", "Gene"))
    )
    assert data.log.headlines() == [
        "links.csv: left out: 1 row whose species is not human ('rat')",
        "links.csv: pairs, 4 rows; lncRNA from 'Gene', disease from 'disease', "
        "species from 'species'",
    ]
    unused = read(write("links.csv", with_column("note", "text"))).log.headlines()
    assert unused[0].endswith("not used: 'note'")


def test_lists_of_diseases_split_but_a_comma_never_does(write):
    text = 'lncrna,disease\nA,rot; wilt\nB,"Rot, Dry"\nC,blight t(9;22)\n'
    assert read(write("links.csv", text)).diseases.tolist() == [
        "blight t(9;22)",
        "rot",
        "Rot, Dry",
        "wilt",
    ]


def test_a_file_of_one_other_kind_still_reads(write):
    assert links(write("links.csv", with_column("RNA type", "circRNA"))) == LINKS


@pytest.mark.parametrize("last", ["Total,3", "TOTAL:,"])
def test_a_row_of_totals_is_left_out_with_a_warning(write, last):
    with pytest.warns(UserWarning, match="1 row of totals"):
        assert links(write("links.csv", f"{CLEAN}{last}\n")) == LINKS


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("kind", ["csv", "txt", "pandas", "npy", "mat", "sparse"])
def test_a_nameless_matrix_is_named_by_the_lists_in_their_order(tmp_path, lists, kind, turned):
    matrix, path = np.c_[MATRIX, [0] * 3, [0] * 3], tmp_path / "matrix"
    lists["diseases"].write_text("leaf rot\ndry wilt\nblight\nanthracnose\n")
    matrix = matrix.T if turned else matrix
    with path.open("wb") as file:
        {
            "csv": lambda: np.savetxt(file, matrix, "%d", ","),
            "txt": lambda: np.savetxt(file, matrix),
            "pandas": lambda: pd.DataFrame(matrix).to_csv(file),
            "npy": lambda: np.save(file, matrix.astype(bool)),
            "mat": lambda: savemat(file, {"links": matrix, "n": 3}),
            "sparse": lambda: savemat(file, {"links": sparse.csc_array(matrix.astype(float))}),
        }[kind]()
    assert links(path, **lists) == LINKS
    with pytest.raises(ValueError, match=r"has no .* names. Add them, or list them in --lncrnas"):
        read(path)


def test_a_list_of_the_wrong_length_names_no_matrix(write, lists):
    with pytest.raises(ValueError, match="--lncrnas has 3 names"):
        read(write("matrix.csv", "1,0\n0,1\n1,0\n1,1\n"), **lists)


@pytest.mark.parametrize(
    "text",
    [
        "Gene symbol\nZIB4\nZIB5\n",
        "My favourites\nZIB4\nZIB5\n",
        "external_gene_name\nZIB4\nZIB5\n",
        "ZIB4, ZIB5\n",
        "ZIB4,ZIB5\n",
        '"","x"\n"1","ZIB4"\n"2","ZIB5"\n',
        ",0\n0,ZIB4\n1,ZIB5\n",
        "gene,log2FC\nZIB4,1.5\nZIB5,-2\n",
    ],
)
def test_lists_of_genes(write, text):
    data = read(write("links.csv", CLEAN), lncrnas=write("list.csv", text))
    assert data.lncrnas.tolist() == [f"ZIB{i}" for i in range(1, 6)]


def test_a_list_of_diseases_keeps_its_commas(write):
    data = read(write("links.csv", CLEAN), diseases=write("list.txt", "Rot, Red\nRot, Wet\nscab\n"))
    assert data.diseases.tolist() == ["dry wilt", "leaf rot", "Rot, Red", "Rot, Wet", "scab"]


@pytest.mark.parametrize(
    "summary",
    [
        [["disease", "links"], ["leaf rot", 1], ["dry wilt", 1]],
        [["disease", "lncRNAs"], ["leaf rot", 2], ["dry wilt", 1]],
        [["disease", "done", "checked"], ["leaf rot", 1, 0], ["dry wilt", 1, 1]],
    ],
)
def test_summary_and_hidden_sheets_are_left_out_and_said(workbook, summary):
    def hide(book):
        book["old"].sheet_state = "hidden"

    path = workbook(hide, summary=summary, links=PAIRS, old=[PAIRS[0], ["GONE1", "leaf rot"]])
    assert links(path) == LINKS
    said = " ".join(read(path).log.headlines())
    assert "hidden sheet ('old')" in said
    assert "[summary]" in said


def test_every_row_of_a_merged_cell_has_its_value(workbook):
    def merge(book):
        for cells in ("A1:C1", "B3:B4", "C3:C5"):
            book["links"].merge_cells(cells)

    rows = [["A title"], [*PAIRS[0], "pmid"], [*PAIRS[1], 11], ["ZIB3"], PAIRS[2]]
    path = workbook(merge, links=rows)
    assert links(path) == LINKS
    assert read(path).evidence["pmid"].tolist() == ["11"] * 3


def test_a_note_in_a_matrixs_margin_shifts_no_name(workbook):
    rows = [["lncrna", "leaf rot", "dry wilt"], ["ZIB1", 1, 0], ["ZIB2", 0, 1], ["ZIB3", 1, 0]]
    assert links(workbook(matrix=[*rows[:3], [*rows[3], None, "check"]])) == LINKS
    with pytest.raises(ValueError, match="column 5 has numbers, but a blank name"):
        read(workbook(matrix=[*rows[:3], [*rows[3], None, 1]]))


@pytest.mark.parametrize(
    ("cell", "papers"),
    [
        ("20393566.0", "20393566"),
        ("2.0393566E7", "20393566"),
        ("https://pubmed.ncbi.nlm.nih.gov/20393566/?from_pos=2", "20393566"),
        ("http://www.ncbi.nlm.nih.gov/pubmed/20393566", "20393566"),
        ("[PMID: 20393566]", "20393566"),
        ("Smith 2010, PMID20393566", "20393566"),
        ("20393566/12970751 and 20393566", "12970751 20393566"),
        ("https://doi.org/10.9999/Toy.12345678", "10.9999/toy.12345678"),
        ("PMC1234567", "PMC1234567"),
    ],
)
def test_each_spelling_of_a_paper_is_one_id(write, cell, papers):
    evidence = read(write("links.csv", with_column("PubMed ID(s)", cell))).evidence
    assert " ".join(evidence["pmid"].unique()) == papers


@pytest.mark.parametrize("cell", ["2.04E+07", "2,03936E+07", "2e+07"])
def test_a_rounded_id_is_no_paper(write, cell):
    with pytest.warns(UserWarning, match="rounded"):
        assert read(write("links.csv", with_column("pmid", cell))).evidence["pmid"].isna().all()


def test_years_are_stated_or_else_estimated_and_marked(write):
    text = "lncrna,disease,pmid,Year of publication\nA,rot,20393566;12970751,2011;2003\n"
    text += "B,rot,20393566,\nC,rot,27400000,\nD,rot,99999999,\n"
    evidence = read(write("links.csv", text)).evidence
    assert evidence["year"].fillna(0).tolist() == [2003, 2011, 2011, 2016, 0]
    assert evidence["year_estimated"].tolist() == [False, False, False, True, False]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("Vorp\u2019s rot".encode("gbk"), "gbk"),
        ("Vorp\u2019s rot".encode("shift_jis"), "shift_jis"),
    ],
)
def test_text_that_is_not_utf_8_is_said_to_be_so(tmp_path, write, content, encoding):
    (tmp_path / "links.csv").write_bytes(b"lncrna,disease\nA," + content)
    with pytest.warns(UserWarning, match="not UTF-8.*--encoding.*Vorp"):
        read(tmp_path / "links.csv")
    both = [tmp_path / "links.csv", write("unicode.csv", "lncrna,disease\nB,Vorp\u2019s rot\n")]
    assert read(both, encoding=encoding).diseases.tolist() == ["Vorp's rot"]


def zipped(*names):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, CLEAN)
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [gzip.compress(CLEAN.encode()), lzma.compress(CLEAN.encode()), zipped("a.csv", "__MACOSX/._a")],
    ids=["gzip", "xz", "zip"],
)
def test_packed_files_are_read_or_called_damaged(tmp_path, content):
    (path := tmp_path / "links.CSV.GZ").write_bytes(content)
    assert links(path) == LINKS
    path.write_bytes(content[:25] + content[45:60])
    with pytest.raises(ValueError, match="damaged or cut short"):
        read(path)


def test_an_archive_of_several_files_is_refused(tmp_path):
    (tmp_path / "links.zip").write_bytes(zipped("a.csv", "b.csv"))
    with pytest.raises(ValueError, match="zip archive of 2 files"):
        read(tmp_path / "links.zip")
