"""The download of titles, against a mock of Europe PMC on loopback. All its papers are invented."""

import json
import os
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from filelock import FileLock

from sklnc.cli import main
from sklnc.datasets import ReadLog, current_papers, update_papers
from sklnc.datasets._literature import _client, _store, read_papers

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
TODAY = date.today()
STUB = {"version": "6.9"}


def paper(number, days_old=900, **fields):
    day = TODAY - timedelta(days_old)
    record = {
        "id": str(number),
        "source": "MED",
        "pmid": str(number),
        "title": f"ZIB{number} drives blorquim.",
        "pubYear": str(day.year),
        "pubType": "research-article; journal article",
        "firstIndexDate": str(day),
    }
    return {key: value for key, value in (record | fields).items() if value is not None}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        service, asked = self.server, dict(parse_qsl(urlsplit(self.path).query))
        service.asked.append(asked)
        start = int(asked["cursorMark"].rpartition("+")[2].strip("*=") or 0)
        faults = service.faults.get(start) if asked["pageSize"] != "1" or service.is_down else None
        fault = faults.pop(0) if faults else None
        if fault == "hang":
            service.closing.wait(10)
            return
        reply = service.page(asked, start) if self.headers["Accept"] == "application/json" else STUB
        body = json.dumps(fault if isinstance(fault, dict) else reply).encode()
        body = b"<html>Down for maintenance</html>" if fault == "html" else body
        self.send_response(fault if isinstance(fault, int) else 200)
        if fault == 429:
            self.send_header("Retry-After", service.retry_after)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:40] if fault == "cut" else body)

    def log_message(self, *_):
        pass


class Service(ThreadingHTTPServer):
    """Sends three records a page. `faults` lists what to send first, by a page's first record."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.papers = [*(paper(n) for n in range(1, 8)), paper(8, days_old=50)]
        self.asked, self.faults, self.waits, self.closing = [], {}, [], threading.Event()
        self.epoch, self.retry_after, self.repeats_cursor, self.is_down = "a", "7", False, False

    def page(self, asked, start):
        if asked["cursorMark"] not in ("*", f"{self.epoch}+{start}=="):
            return STUB
        found = self.papers
        if since := re.search(r"FIRST_IDATE:\[(\S+) TO", asked["query"]):
            found = [p for p in found if p["firstIndexDate"] >= since[1]]
        if 'PUB_TYPE:"retracted publication"' in asked["query"]:
            found = [p for p in found if "retracted publication" in p["pubType"]]
        reply = {**STUB, "hitCount": len(found), "resultList": {"result": found[start : start + 3]}}
        if start + 3 < len(found):
            reply["nextCursorMark"] = f"{self.epoch}+{start + 3}=="
        elif self.repeats_cursor:
            reply["nextCursorMark"] = asked["cursorMark"]
        return reply

    def cursors(self):
        asked, self.asked = self.asked, []
        return [request["cursorMark"] for request in asked]


@pytest.fixture
def service(monkeypatch, tmp_path):
    with Service() as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("SKLNC_LITERATURE_URL", f"http://127.0.0.1:{service.server_port}/search")
        monkeypatch.setenv("SKLNC_DATA", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("SKLNC_OFFLINE", raising=False)
        monkeypatch.setattr(_client, "sleep", service.waits.append)
        monkeypatch.setattr(_client, "monotonic", lambda: time.monotonic() + sum(service.waits))
        yield service
        service.closing.set()
        service.shutdown()


def read(path):
    return read_papers(path, ReadLog())


def pmids(path):
    return read(path).table["pmid"].astype(int).tolist()


def aged(path, days):
    path.write_bytes(
        path.read_bytes().replace(*(f"PMC {d}".encode() for d in (TODAY, TODAY - timedelta(days))))
    )
    return path


def interrupt(done, total):
    if done >= 6:
        raise KeyboardInterrupt


ALL = list(range(1, 9))


@pytest.mark.parametrize("repeats_cursor", [False, True])
def test_paging(service, tmp_path, repeats_cursor):
    service.repeats_cursor, steps = repeats_cursor, []
    path = update_papers(tmp_path / "other", lambda *step: steps.append(step))
    assert path == tmp_path / "other" / "literature" / "papers.csv"
    assert (pmids(path), read(path).as_of) == (ALL, TODAY)
    assert service.cursors() == ["*", "a+3==", "a+6=="]
    assert steps == [(3, 8), (6, 8), (8, 8)]
    assert len(service.waits) == 3
    assert min(service.waits) >= 0.1
    assert {file.name for file in path.parent.iterdir()} <= {"papers.csv", "papers.lock"}


def test_absent_fields_duplicates_and_markup(service):
    old = (TODAY - timedelta(900)).year
    service.papers = [
        paper(1, pubYear=None, pubType=None, title="&lt;i&gt;ZIB1&lt;/i&gt; &amp;lt; <sup>2</sup>"),
        paper(2, pubYear=str(TODAY.year + 1), pubType="review-article; journal article"),
        paper(3, pubYear=None, firstIndexDate=None, source=None, title="=ZIB3, \u03b2"),
        paper(4, pmid=None, source="PPR"),
        paper(5, pubType="preprint"),
        paper(6, pmid=None, source="PMC"),
        paper(7, title=None),
        paper(8, pubType="retraction notice", title="Retracted: ZIB1."),
        paper(9, pubType="retracted publication; review"),
        paper(9),
    ]
    log = ReadLog()
    path = update_papers(log=log)
    assert read(path).table.fillna({"year": 0}).to_numpy().tolist() == [
        ["1", old, "ZIB1 &lt; 2", "article"],
        ["2", old, "ZIB2 drives blorquim.", "review"],
        ["3", 0, "=ZIB3, \u03b2", "article"],
        ["8", old, "Retracted: ZIB1.", "notice"],
        ["9", old, "ZIB9 drives blorquim.", "retracted"],
    ]
    for loss in "2 preprints", "1 row without a usable PubMed id", "1 row without a title":
        assert loss in " ".join(log.headlines())


FAULTS = [429, 500, 503, "cut", "html", STUB, {"errCode": 404, "errMsg": "Bad search"}]


@pytest.mark.parametrize("fault", FAULTS, ids=str)
def test_a_passing_fault_is_retried(service, fault):
    service.faults[3] = [fault] * 2
    assert pmids(update_papers()) == ALL
    assert service.cursors() == ["*", *["a+3=="] * 3, "a+6=="]
    assert (7 in service.waits) == (fault == 429)


@pytest.mark.parametrize("fault", [*FAULTS, 403], ids=str)
def test_a_lasting_fault_keeps_the_old_titles(service, fault):
    path = aged(update_papers(), 40)
    before = path.read_bytes()
    service.papers += [paper(n, days_old=1) for n in range(9, 14)]
    service.faults[3] = [fault] * 99
    with pytest.raises(OSError, match="Could not update the titles"):
        update_papers()
    assert path.read_bytes() == before
    assert len(service.asked) < 20


def test_a_long_retry_after_is_neither_waited_for_nor_cut_short(service):
    service.retry_after, service.faults[0] = "3600", [429]
    with pytest.raises(OSError, match="HTTP 429"):
        update_papers()
    assert service.cursors() == ["*"]


@pytest.mark.parametrize("records", [[], [paper(1), paper(2), paper(3)], [paper(4)]])
def test_a_download_that_ends_early_is_refused(service, tmp_path, records):
    service.faults[3] = [{"hitCount": 8, "resultList": {"result": records}}]
    with pytest.raises(OSError, match=r"only [34] of its 8 records"):
        update_papers()
    assert not list(tmp_path.rglob("*.csv"))
    assert pmids(update_papers()) == ALL


def test_an_empty_answer_is_a_failure(service):
    papers, service.papers = service.papers, []
    with pytest.raises(OSError, match="no titles"):
        update_papers()
    service.papers = papers
    path, service.papers = aged(update_papers(), 40), []
    with pytest.raises(OSError, match="no titles"):
        update_papers()
    assert (pmids(path), read(path).as_of) == (ALL, TODAY - timedelta(40))


def test_a_date_filter_that_finds_nothing_gives_way_to_the_whole_query(service):
    update_papers()
    service.papers = [paper(9)]
    assert pmids(update_papers()) == [*ALL, 9]


def test_resuming_after_a_failure(service):
    service.faults[6] = [503] * 6
    with pytest.raises(OSError, match="HTTP 503"):
        update_papers()
    service.cursors()
    assert pmids(update_papers()) == ALL
    assert service.cursors() == ["a+6=="]


@pytest.mark.parametrize(("days", "cursors"), [(2, ["a+6=="]), (8, ["*", "a+3==", "a+6=="])])
@pytest.mark.parametrize("start", [update_papers, current_papers])
def test_resuming_after_ctrl_c(service, tmp_path, start, days, cursors):
    with pytest.raises(KeyboardInterrupt):
        start(progress=interrupt)
    assert not list(tmp_path.rglob("*.csv"))
    begun = TODAY - timedelta(days)
    for page in tmp_path.rglob("*.json"):
        page.write_text(page.read_text().replace(str(TODAY), str(begun)))
    service.cursors()
    path = update_papers()
    assert (pmids(path), service.cursors()) == (ALL, cursors)
    assert read(path).as_of == (begun if days == 2 else TODAY)


@pytest.mark.parametrize("harm", ["expired cursor", "cut page"])
def test_a_download_that_cannot_be_resumed_starts_again(service, tmp_path, harm):
    with pytest.raises(KeyboardInterrupt):
        update_papers(progress=interrupt)
    if harm == "expired cursor":
        service.epoch = "b"
    else:
        next(tmp_path.rglob("*.json")).write_text('{"total": 8, "ne')
    assert pmids(update_papers()) == ALL


def test_the_monthly_top_up_learns_of_new_papers_and_old_retractions(service, capsys):
    path = aged(current_papers(), 29)
    assert "Downloading titles" in capsys.readouterr().err
    service.cursors()
    service.papers[0]["pubType"] = "retracted publication; journal article"
    service.papers += [paper(9, days_old=1), paper(10, days_old=45)]
    assert (current_papers(), service.asked) == (path, [])

    path.write_bytes(
        path.read_bytes().replace(*(str(TODAY - timedelta(n)).encode() for n in (29, 30)))
    )
    papers = read(current_papers())
    assert papers.table["kind"].tolist() == ["retracted", *["article"] * 9]
    assert papers.as_of == TODAY
    assert {request["query"].removeprefix(_client.QUERY) for request in service.asked} == {
        "",
        f" AND FIRST_IDATE:[{TODAY - timedelta(90)} TO 2100-12-31]",
        ' AND (PUB_TYPE:"retracted publication" OR TITLE:(retracted OR withdrawn))',
    }


def test_the_query_is_fixed(service):
    update_papers()
    assert {request["query"] for request in service.asked} == {_client.QUERY}
    assert re.fullmatch(r"\(TITLE_ABS:\(lncRNA\* OR .* AND SRC:MED", _client.QUERY)
    assert service.asked[0]["synonym"] == "false"


def test_fresh_titles_are_not_parsed(service, monkeypatch):
    path = update_papers()
    monkeypatch.setattr(_store, "read_papers", None)
    assert current_papers() == path


def test_offline(service, monkeypatch, tmp_path):
    path = aged(update_papers(), 400)
    service.cursors()
    monkeypatch.setenv("SKLNC_OFFLINE", "1")
    assert current_papers() == path
    assert current_papers(tmp_path / "empty") is None
    with pytest.raises(OSError, match="SKLNC_OFFLINE"):
        update_papers()
    assert not service.asked
    assert not (tmp_path / "empty").exists()


@pytest.mark.parametrize(("fault", "cause"), [(503, "503"), (429, "429"), ("hang", "no answer")])
def test_a_question_does_not_wait_for_a_failing_service(service, monkeypatch, fault, cause):
    path = aged(update_papers(), 40)
    monkeypatch.setattr(_store, "_PROBE_TIMEOUT", 0.2)
    service.is_down, service.faults[0], service.waits[:] = True, [fault] * 99, []
    with pytest.warns(RuntimeWarning, match=f"{cause}.*those of {TODAY - timedelta(40)}"):
        assert current_papers() == path
    assert sum(service.waits) < 3
    service.cursors()
    service.faults.clear()
    assert (current_papers(), service.asked) == (path, [])
    os.utime(path.with_suffix(".failed"), (0, time.time() - 7 * 3600))
    assert read(current_papers()).as_of == TODAY


def test_no_network(service):
    service.shutdown()
    service.server_close()
    with pytest.warns(RuntimeWarning, match="ConnectionError.*without them"):
        assert current_papers() is None
    assert sum(service.waits) < 3


def test_a_folder_that_cannot_be_written(service, tmp_path):
    (tmp_path / "literature").write_text("a file in the way")
    with pytest.warns(RuntimeWarning, match="literature.*without them"):
        assert current_papers() is None
    assert current_papers() is None
    assert not service.asked


@pytest.mark.parametrize("size", [0, 30, -150])
def test_a_damaged_table_is_named_and_left(service, size):
    path = aged(update_papers(), 40)
    path.write_bytes(damaged := path.read_bytes()[:size])
    with pytest.raises(ValueError, match=r"papers\.csv is damaged"):
        update_papers()
    with pytest.warns(RuntimeWarning, match=r"papers\.csv is damaged"):
        assert current_papers() is None
    assert path.read_bytes() == damaged


def test_two_runs_at_once(service, monkeypatch):
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(update_papers, None, lambda *_: time.sleep(0.02)) for _ in range(2)]
    assert [pmids(run.result()) for run in runs] == [ALL, ALL]
    path = aged(runs[0].result(), 40)
    monkeypatch.setattr(_store, "_PATIENCE", 0.1)
    with FileLock(path.with_suffix(".lock")), pytest.warns(RuntimeWarning, match="another run"):
        assert current_papers() == path


def test_the_command(service, capsys):
    assert main(["update"]) == 0
    assert f"8 titles up to {TODAY}: 8 new, 0 retracted" in capsys.readouterr().out
    service.papers[1]["pubType"] = "retracted publication"
    service.papers.append(paper(9, days_old=0))
    assert main(["update"]) == 0
    assert "1 new, 1 retracted (1 more than before)" in capsys.readouterr().out
    service.faults[0] = [502] * 6
    assert main(["update"]) == 1
    assert (
        "Error: Could not update the titles (the service answered HTTP 502"
        in capsys.readouterr().err
    )


def test_a_first_question_downloads_the_titles_and_sends_none_of_its_names(service, tmp_path):
    def candidates():
        words = ["rank", "--dataset", "human", "--disease", "asthma", "--model", "degree"]
        assert main([*words, "--top", "100", "--out", str(tmp_path / "out")]) == 0
        return (tmp_path / "out" / "candidates.csv").read_text()

    service.papers.append(paper(9, days_old=5, title="QUOB51 worsens asthma."))
    assert "QUOB51" not in candidates()
    assert f"up to {TODAY}" in (tmp_path / "out" / "methods.txt").read_text()
    assert {request["query"] for request in service.asked} == {_client.QUERY}

    service.papers[-1]["pubType"] = "retracted publication"
    assert main(["update"]) == 0
    assert re.search(r"QUOB51,.*PMID 9\b", candidates())
