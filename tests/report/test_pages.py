"""The reports, in a real browser."""

import base64
import io
import re
import shutil
from dataclasses import replace

import pandas as pd
import pypdf
import pytest

from sklnc import shortlist
from sklnc.datasets import Dataset, make_dataset, read_dataset
from sklnc.evaluation import audit_evaluation, compare, evaluate
from sklnc.report import evaluation_page, rank_page

DISEASE = "</title><script>window.ran=1</script> $x^$"
LNCRNA = "<img src=x onerror=window.ran=1>"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture(scope="module")
def pages(small, tmp_path_factory):
    links = small.associations
    unlinked = next(
        n
        for n in links["lncrna"]
        if n not in set(links["lncrna"][links["disease"] == small.diseases[0]])
    )
    data = Dataset(links.replace({small.diseases[0]: DISEASE, unlinked: LNCRNA}))
    result = evaluate({LNCRNA: "ping"}, small, cv="pair,disease")
    audit = audit_evaluation("ping", small, cv="pair")
    genome = make_dataset(60, 130, 900, n_unstudied=40)
    genome = replace(
        genome, associations=genome.associations.replace({genome.diseases[0]: DISEASE})
    )
    table = pd.DataFrame({"logFC": 1.0, "FDR": [0.01, None, None, None] * 25}, genome.lncrnas)
    among = shortlist(genome, genome.diseases[1], among=table, top=40, model="ping")
    texts = {
        "many": rank_page(shortlist(genome, model="ping")),
        "among": rank_page(among),
        "audit": evaluation_page(audit, comparison=compare(audit, reference="leak-free")),
        "rank": rank_page(shortlist(data, DISEASE, top=30, model="ping")),
        "evaluate": evaluation_page(result, comparison=compare(result)),
    }
    folder = tmp_path_factory.mktemp("pages")
    for name, text in texts.items():
        (folder / f"{name}.html").write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("width", [1280, 800, 360])
@pytest.mark.parametrize("name", ["rank", "evaluate"])
def test_a_page_opens_offline_fits_the_window_and_keeps_names_as_text(browser, pages, name, width):
    page = browser.new_context(offline=True, viewport={"width": width, "height": 800}).new_page()
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", errors.append)
    page.goto((pages / f"{name}.html").as_uri())
    assert (len(requests), errors) == (1, [])
    assert page.evaluate("window.ran") is None
    assert LNCRNA in page.inner_text("table")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(
        "document.images.length > 0 && [...document.images].every(i => i.naturalWidth)"
    )


def test_the_list_sorts_by_any_column(browser, pages):
    page = browser.new_page()
    page.goto((pages / "rank.html").as_uri())
    assert page.inner_text("h1") == f"New candidates for {DISEASE}"

    def popularity():
        return [int(text) for text in page.locator("tbody td:nth-child(4)").all_inner_texts()]

    before = popularity()
    page.get_by_role("button", name="Popularity rank").click()
    assert popularity() == sorted(before) != before
    page.get_by_role("button", name="Popularity rank").click()
    assert popularity() == sorted(before, reverse=True)


def opened(browser, path, width=1280):
    page = browser.new_context(offline=True, viewport={"width": width, "height": 800}).new_page()
    page.goto(path.as_uri())
    return page


def test_blanks_sort_last_either_way(browser, pages):
    page = opened(browser, pages / "among.html")
    table = page.locator("table").first
    for _ in range(2):
        table.get_by_role("button", name="Your adjusted p").click()
        cells = table.locator("td[data-label='Your adjusted p']").all_inner_texts()
        assert set(cells) == {"0.01", ""}
        assert cells == sorted(cells, reverse=True)


def test_every_list_is_reached_by_its_disease_or_by_a_gene(browser, pages):
    page = opened(browser, pages / "many.html")
    names = page.locator("details").evaluate_all("all => all.map(e => e.dataset.name)")
    assert (len(names), page.locator("table").count()) == (131, 0)
    page.fill("#search", names[-1].upper())
    last = page.locator(f"details[data-name='{names[-1]}']")
    last.locator("table").first.wait_for()
    genes = last.locator("table").first.locator("td.name").all_inner_texts()
    assert len(genes) == 20
    assert last.locator("table").first.locator("svg.expression").count() == 20

    page.fill("#search", genes[6])
    assert last.locator("summary span").inner_text() == f"{genes[6]}: rank 7"
    assert last.locator("tr.found td.name").all_inner_texts() == [genes[6]]
    page.fill("#search", "window.ran")
    page.locator("details:visible table").first.wait_for()
    assert DISEASE in page.inner_text("details:visible h2")
    assert page.evaluate("window.ran") is None


def test_genes_diseases_and_papers_link_out(browser, write):
    links = "lncrna,disease,pmid\nZIB1,ischemic stroke,20393566\nWUG2,wilt,3\nDAX3,stroke,4\n"
    hgnc = write("hgnc.tsv", "hgnc_id,symbol,alias,locus_type\nHGNC:901,ZIB1,ANZIB,pseudogene\n")
    data = read_dataset(write("links.csv", links), gene_aliases=hgnc)
    result = shortlist(data, "hemorrhagic stroke", model="ping")
    page = opened(browser, write("page.html", rank_page(result)))
    urls = dict(page.locator("a").evaluate_all("all => all.map(a => [a.textContent, a.href])"))
    assert urls["ZIB1"].endswith("genenames.org/data/gene-symbol-report/#!/hgnc_id/HGNC:901")
    assert "ZIB1 is listed as: pseudogene" in page.inner_text("table")
    assert urls["WUG2"].endswith("?query=WUG2")
    assert re.search(r"obo/MONDO_\d{7}$", urls["hemorrhagic stroke"])
    assert urls["PMID 20393566"] == "https://pubmed.ncbi.nlm.nih.gov/20393566/"
    assert "ischemic stroke (PMID 20393566)" in page.locator(".fact").all_inner_texts()


def test_an_audit_opens_with_the_answer_and_marks_the_leak_in_each_table(browser, pages):
    page = opened(browser, pages / "audit.html")
    assert page.inner_text("h1") == "Audit of ping for leaks"
    answer = page.locator("section").first.inner_text()
    assert all(
        words in answer for words in ("ping (leak-free)", "the baselines", "0 means unknown")
    )
    for table in page.locator("table").all():
        assert "ping (all labels: leaky)" in table.locator("tr.leaky").inner_text()


@pytest.mark.parametrize("name", ["among", "audit"])
def test_on_a_phone_every_figure_is_in_view_and_every_label_legible(browser, pages, name):
    page = opened(browser, pages / f"{name}.html", 390)
    edges = page.locator("td, img, svg").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect().right)"
    )
    assert max(edges) <= 390
    plots = page.locator(".plot img").all()
    assert plots
    for plot in plots:
        svg = base64.b64decode(plot.get_attribute("src").partition(",")[2]).decode()
        scale = plot.bounding_box()["width"] / float(re.search(r'width="([\d.]+)pt"', svg)[1])
        assert scale * min(map(float, re.findall(r"font(?:-size)?:[^;]*?([\d.]+)px", svg))) >= 11


@pytest.mark.parametrize("name", ["among", "audit"])
def test_on_a4_nothing_is_cut_off_and_headers_repeat(browser, pages, name):
    page = opened(browser, pages / f"{name}.html", 703)  # A4, less its margins
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") <= 703
    printed = pypdf.PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    texts = ["".join(sheet.extract_text().split()) for sheet in printed.pages]
    for title in page.locator(".plot figcaption").all_inner_texts():
        assert any("".join(title.split()) in text for text in texts)
    with_rows = [text for text in texts if "Highestin" in text]
    assert len(with_rows) > 1 or name == "audit"
    assert all("RanklncRNAScore" in text for text in with_rows)
