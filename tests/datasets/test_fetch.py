import hashlib
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sklnc.cli import main
from sklnc.datasets import (
    _download,
    fetch_files,
    fetch_fu2018,
    fetch_human,
    fetch_lncrnadisease,
    fetch_mndr,
    list_sources,
)

CONTENT = b"lncrna,disease\n" * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        is_busy = self.path == "/busy" and len(self.server.requests) < 3
        self.send_response(404 if self.path == "/gone" else 503 if is_busy else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"/wrong": CONTENT.upper(), "/cut": CONTENT[:99]}.get(self.path, CONTENT))

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        monkeypatch.setattr("time.sleep", lambda seconds: None)
        monkeypatch.setattr(_download, "BASE_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.delenv("SKLNC_OFFLINE", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_good_file_is_downloaded_once(server, tmp_path):
    for _ in range(2):
        assert _download.fetch_file("a b/good", SHA256, tmp_path).read_bytes() == CONTENT
    assert server.requests == ["/a%20b/good"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("wrong", "checksum is wrong"), ("cut", "Could not download"), ("gone", "HTTP 404")],
)
def test_a_bad_download_leaves_nothing_behind(server, tmp_path, name, cause):
    with pytest.raises(OSError, match=cause):
        _download.fetch_file(name, SHA256, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_download_is_tried_again(server, tmp_path):
    assert _download.fetch_file("busy", SHA256, tmp_path).read_bytes() == CONTENT


def test_without_a_server_the_error_says_which_file_to_put_where(server, tmp_path):
    server.shutdown()
    server.server_close()
    with pytest.raises(OSError, match="put it at") as error:
        fetch_mndr(tmp_path)
    assert "associations matrix.xls" in str(error.value)
    assert str(tmp_path) in str(error.value)


def test_offline_nothing_is_asked_for_and_what_is_there_is_used(server, tmp_path, monkeypatch):
    monkeypatch.setenv("SKLNC_OFFLINE", "1")
    with pytest.raises(OSError, match="SKLNC_OFFLINE") as error:
        _download.fetch_file("good", SHA256, tmp_path)
    assert f"Get {_download.BASE_URL}good and put it at {tmp_path / 'good'}" in str(error.value)
    (tmp_path / "good").write_bytes(CONTENT)
    assert _download.fetch_file("good", SHA256, tmp_path).read_bytes() == CONTENT
    assert not server.requests
    monkeypatch.setenv("SKLNC_OFFLINE", "0")
    assert _download.fetch_file("other", SHA256, tmp_path).read_bytes() == CONTENT


def test_a_replaced_file_is_named_and_stays(server, tmp_path):
    (tmp_path / "good").write_bytes(b"mine")
    with pytest.raises(OSError, match=f"wrong checksum.*{hashlib.sha256(b'mine').hexdigest()}"):
        _download.fetch_file("good", SHA256, tmp_path)
    assert (tmp_path / "good").read_bytes() == b"mine"
    assert not server.requests


def test_a_warm_cache_does_not_hide_a_replaced_file(public, tmp_path, monkeypatch, capsys):
    shutil.copytree(public / "upstream", tmp_path / "data", copy_function=shutil.copyfile)
    monkeypatch.setenv("SKLNC_DATA", str(tmp_path / "data"))
    command = ["score", "--dataset", "mndr", "--model", "degree", "--out", str(tmp_path / "out")]
    assert main(command) == 0
    fetch_files("mndr")[0].write_bytes(b"mine")
    assert main(command) == 1
    assert "associations matrix.xls has the wrong checksum" in capsys.readouterr().err


def test_each_source_of_the_human_set_is_credited_with_its_release(public, write):
    genes = write("genes.csv", "gene,chromosome,start,end,strand,biotype\nHULC,6,1,900,+,lncRNA\n")
    data = fetch_human(genes=genes)
    sources = list_sources(data).set_index("source")
    assert sources.loc["genes.csv", "used_for"] == "genes"
    cited = sources.drop("genes.csv")
    assert set(cited.index) >= {"LncRNADisease", "HGNC", "GTEx", "GENCODE CLS3", "MONDO"}
    assert data.side_info.genes["gene"].tolist() == ["HULC"]
    assert cited[["release", "citation", "reference"]].ne("").all(axis=None)
    assert all(citation in data.DESCR for citation in cited["citation"].drop("MONDO"))


@pytest.mark.parametrize(
    ("fetch", "name", "tolerance"),
    [
        (fetch_fu2018, "fu2018", 0.016),
        (fetch_lncrnadisease, "lncrnadisease2017", 1e-6),
        (fetch_mndr, "mndr2", 1e-6),
    ],
)
def test_each_fetcher_equals_its_tidy_set(tidy, fetch, name, tolerance):
    fetched, expected = fetch(), tidy(name)
    assert fetched.associations.equals(expected.associations)
    assert fetched.lncrnas.equals(expected.lncrnas)
    assert fetched.diseases.equals(expected.diseases)
    for table in ("disease_hierarchy", "lncrna_mirna", "mirna_disease"):
        if expected.side_info.has(table):
            one, other = (
                getattr(d.side_info, table).to_numpy().tolist() for d in (fetched, expected)
            )
            assert sorted(one) == sorted(other)
    difference = fetched.side_info.disease_similarity - expected.side_info.disease_similarity
    assert abs(difference.to_numpy()).max() < tolerance
