"""From an experiment's table to the files for the bench, through the command."""

import re
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import yaml

import sklnc
from sklnc.cli import main
from sklnc.datasets import make_dataset

DISEASE = ["--disease", "synthetic blorquim 1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [*make_dataset(n_unstudied=450).lncrnas[::3], "SYN-PROT00001", "=1+1"]
    random = np.random.default_rng(0)
    table = {
        "log2FoldChange": random.normal(size=len(names)),
        "padj": random.random(len(names)) / 5,
    }
    pd.DataFrame(table | {"=note": "-"}, names).to_csv("de.csv")


def test_among_and_explain_agree(capsys):
    options = ["--dataset", "demo", *DISEASE, "--among", "de.csv", "--max-padj", "0.15"]
    assert main(["rank", *options, "--top", "10", "--out", "out"]) == 0
    among, given = pd.read_csv("out/among.csv"), pd.read_csv("de.csv", index_col=0)
    assert among["status"].nunique() == 5
    assert sorted(among["as_typed"].str.lstrip("'")) == sorted(given.index)
    assert np.allclose(among["padj"], given["padj"][among["as_typed"].str.lstrip("'")])
    assert set(among["'=note"]) == {"-"}
    assert pd.read_csv("out/candidates.csv")["lncrna"].tolist() == among["gene"][:10].tolist()
    assert "choosing among the given genes" in capsys.readouterr().out
    assert (
        "de.csv [cite] that had an adjusted p of at most 0.15"
        in Path("out/methods.txt").read_text()
    )

    assert main(["explain", *options, "--lncrna", among["gene"][4].lower(), "--out", "out"]) == 0
    assert f"ranks 5 of {among['rank'].count()} candidates" in capsys.readouterr().out
    assert pd.read_csv("out/explain/factors.csv")["score"][0] == pytest.approx(among["score"][4])
    assert Path("out/among.csv").exists()
    weak = among["gene"][among["status"] == "not significant"].iloc[0]
    assert main(["explain", *options, "--lncrna", weak]) == 1
    assert "'not significant' in de.csv" in capsys.readouterr().err


def test_explain_needs_no_model_for_what_is_known(capsys, demo):
    report = demo.evidence.iloc[0]
    names = {side: [f"--{side}", report[side]] for side in ("lncrna", "disease")}
    for asked in (names["lncrna"], names["disease"], names["lncrna"] + names["disease"]):
        assert main(["explain", "--dataset", "demo", "--model", "no such", *asked]) == 0
        assert report["pmid"] in pd.read_csv("sklnc-out/explain/known.csv")["pmid"].tolist()
    assert f"{report['lncrna']} is known for {report['disease']}" in capsys.readouterr().out


def test_a_list_without_a_candidate_still_gets_its_rows(capsys):
    Path("coding.txt").write_text("SYN-PROT00001\nSYN-PROT00002\n")
    assert (
        main(["rank", "--dataset", "demo", "--model", "degree", *DISEASE, "--among", "coding.txt"])
        == 0
    )
    assert pd.read_csv("sklnc-out/rank/among.csv")["status"].tolist() == ["not an lncRNA"] * 2
    assert "None of your genes is a candidate" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rank --among de.csv", "one --disease"),
        ("rank --among de.csv --disease a --disease b", "one --disease"),
        ("rank --among de.csv --disease a --lncrna b", "takes no --lncrna"),
        ("rank --max-padj 0.05", "go with --among"),
        ("explain", "or both"),
    ],
)
def test_options_that_do_not_go_together(capsys, line, cause):
    assert main([*line.split(), "--dataset", "demo"]) == 2
    assert cause in capsys.readouterr().err


def test_the_workbook_has_ids_links_and_only_text_for_names(write):
    names = ["=1+1", "MARCH1", "007", "https://a.invalid", "<r>&</r>"]
    links = pd.DataFrame({"lncrna": [*names, "ZIB1"], "disease": ["wilt"] * 5 + ["stroke"]})
    links.assign(pmid=20393566).to_csv("links.csv", index=False)
    hgnc = "hgnc_id\tsymbol\talias_symbol\tensembl_gene_id\nHGNC:901\tMARCH1\tM1\tENSG00000999901\n"
    line = "rank --associations links.csv --disease stroke --model ping --out out --gene-aliases"
    assert main([*line.split(), str(write("hgnc.tsv", hgnc))]) == 0
    book = openpyxl.load_workbook("out/candidates.xlsx")
    assert book.sheetnames == ["Candidates", "Known", "Caveats", "Sources"]
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    cells = {title.value: own for title, *own in book["Candidates"].columns}
    assert {(c.value, c.number_format, c.hyperlink) for c in cells["lncrna"]} == {
        (name, "@", None) for name in names
    }
    urls = {c.hyperlink.target for own in cells.values() for c in own if c.hyperlink}
    assert {re.sub(r"https://([^/]+).*", r"\1", url) for url in urls} == {
        "www.genenames.org",
        "www.ensembl.org",
        "purl.obolibrary.org",
    }
    exact = pd.read_csv("out/candidates.csv")["score"]
    assert [cell.value for cell in cells["score"]] == [float(f"{score:.4g}") for score in exact]
    sheets = pd.read_excel("out/candidates.xlsx", sheet_name=None, engine="openpyxl")
    assert sheets["Known"][["lncrna", "paper"]].to_numpy().tolist() == [["ZIB1", "PMID 20393566"]]
    assert sheets["Caveats"]["caveat"].str.contains("does not say how likely").any()
    assert {"links.csv", "hgnc.tsv", "MONDO"} <= set(sheets["Sources"]["source"])
    methods = Path("out/methods.txt").read_text()
    assert all(
        text in methods for text in ("links from links.csv [cite]", "Ping et al.", "Mondo: ")
    )


def test_the_citation_file_has_this_version():
    citation = yaml.safe_load((Path(sklnc.__file__).parent.parent / "CITATION.cff").read_text())
    assert citation["version"] == sklnc.__version__
