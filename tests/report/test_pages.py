"""The reports, in a real browser."""

import shutil

import pytest

from sklnc.datasets import Dataset
from sklnc.estimators import PingClassifier
from sklnc.evaluation import check_lists, compare, evaluate
from sklnc.ranking import rank_candidates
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
    model = PingClassifier().fit(*data.pairs())
    candidates = rank_candidates(model, data, disease=DISEASE, top=30)
    result = evaluate({LNCRNA: "ping"}, small, cv="pair,disease")
    texts = {
        "rank": rank_page(candidates, data, model="ping", checks=[check_lists(model, data)]),
        "evaluate": evaluation_page(result, comparison=compare(result)),
    }
    folder = tmp_path_factory.mktemp("pages")
    for name, text in texts.items():
        (folder / f"{name}.html").write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("width", [1280, 360])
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
        "document.images.length > 1 && [...document.images].every(i => i.naturalWidth)"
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
