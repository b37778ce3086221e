"""The examples, and the code blocks of the README and the manual, run as they are written."""

import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from sklnc.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(python|bash)\n(.*?)^```", re.DOTALL | re.MULTILINE)
NEEDS_DATA = re.compile(r"fetch_\w+\(|--dataset (?!demo)")


def runnable(page):
    """Yield Python blocks and `sklnc` commands. CI runs the installation commands itself."""
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            yield language, code
        else:
            lines = code.replace("\\\n", " ").splitlines()
            yield from ((language, line) for line in lines if line.startswith("sklnc "))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, small):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    small.evidence.replace({small.diseases[0]: "lung cancer"}).to_excel("links.xlsx", index=False)
    Path("our_links.csv").write_text("lncrna,disease\nZIB1,Huntington disease\n")
    return tmp_path


def link_downloads(downloads, folder):
    for path in downloads.values():
        if not (folder / path.name).exists():
            (folder / path.name).symlink_to(path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(runnable(page))], ids=lambda page: page.name
)
def test_code_blocks(page, folder, request, capsys):
    namespace = {"__name__": "__main__"}
    for language, code in runnable(page):
        if NEEDS_DATA.search(code):
            request.getfixturevalue("public")
        if "HumanDO.obo" in code:
            link_downloads(request.getfixturevalue("downloads"), folder)
        for name in {"GSE64810.csv", "deseq2.csv"}:
            if name in code and not (folder / name).exists():
                (folder / name).symlink_to(request.getfixturevalue("downloads")["deseq2"])
        if language == "python":
            exec(code, namespace)
            if module := re.match(r"# (\w+\.py)", code):
                (folder / module[1]).write_text(code)
        else:
            assert main(shlex.split(code, comments=True)[1:]) == 0, code
    assert "failed" not in capsys.readouterr().err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_command_stands_in_a_block_that_is_never_run(page):
    blocks = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"))
    assert not [code for kind, code in blocks if kind != "bash" and re.search("(?m)^sklnc ", code)]


@pytest.mark.parametrize(
    "script", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.name
)
def test_examples(script, request, monkeypatch, capsys):
    arguments = []
    if script.stem == "disease_embeddings":
        pytest.importorskip("sentence_transformers")
    if NEEDS_DATA.search(script.read_text()):
        request.getfixturevalue("public")
    if script.stem == "case_studies":
        downloads = request.getfixturevalue("downloads")
        arguments = [
            downloads[n] for n in ("lncrnadisease_v2", "lnc2cancer_v3", "hgnc", "disease_ontology")
        ]
    monkeypatch.setattr(sys, "argv", [str(path) for path in (script, *arguments)])
    runpy.run_path(script, run_name="__main__")
    assert re.search(r"\d", capsys.readouterr().out)
