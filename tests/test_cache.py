"""The cache only ever saves time: it is never stale, and takes nothing that is the user's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from sklnc import _cache
from sklnc.cli import main


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SKLNC_CACHE", "cache")


def set_free_bytes(monkeypatch, n_bytes):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=n_bytes))


@pytest.mark.parametrize("damage", [lambda b: b[:-5], lambda b: b.replace(b"first", b"fyrst")])
def test_a_damaged_entry_is_built_again(damage):
    assert _cache.kept("key", lambda: "first") == _cache.kept("key", lambda: "second") == "first"
    (entry,) = Path("cache").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert _cache.kept("key", lambda: "third") == "third"


def test_a_cache_that_cannot_be_written_only_costs_time(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("SKLNC_CACHE", "file/cache")
    assert [_cache.kept("key", lambda n=n: n) for n in (1, 2)] == [1, 2]


def test_a_full_cache_drops_what_has_gone_unused_longest(monkeypatch):
    monkeypatch.setattr(_cache, "_MAX_BYTES", 2_500)
    for second, key in enumerate("ab"):
        _cache.save(key, bytes(1000))
        os.utime(_cache._path(key), (second, second))
    _cache.load("a")
    _cache.save("c", bytes(1000))
    assert [key for key in "abc" if _cache.load(key)] == ["a", "c"]


def test_the_user_s_files_stay_whatever_they_are_named(monkeypatch):
    monkeypatch.setattr(_cache, "_MAX_BYTES", 2_500)
    _cache.save("a", bytes(1000))
    entry = _cache._path("a")
    names = "reads.kept", f"{'a' * 64}.kept", f"{'a' * 64}.1.partial", f"{entry.stem}.old.kept"
    theirs = {Path("cache", name): entry.read_bytes() for name in names}
    for path, content in theirs.items():
        path.write_bytes(content)
        os.utime(path, (0, 0))
    for key in "bcd":
        _cache.save(key, bytes(1000))
    assert not entry.exists()
    assert {path: path.read_bytes() for path in theirs} == theirs
    assert len(list(Path("cache").iterdir())) == len(theirs) + 2


@pytest.mark.parametrize("word", ["off", "OFF", "0", "False", "no"])
def test_the_cache_can_be_switched_off(word, monkeypatch):
    monkeypatch.setenv("SKLNC_CACHE", word)
    assert [_cache.kept("key", lambda n=n: n) for n in (1, 2)] == [1, 2]
    assert not list(Path().iterdir())


def test_a_nearly_full_disk_is_left_to_the_results(monkeypatch):
    _cache.save("earlier", bytes(1000))
    set_free_bytes(monkeypatch, 1_000_000)
    assert (
        main(
            [
                "evaluate",
                "--dataset",
                "demo",
                "--model",
                "ping",
                "--folds",
                "2",
                "--jobs",
                "1",
                "--out",
                "out",
            ]
        )
        == 0
    )
    assert Path("out/summary.csv").exists()
    assert not [*Path("cache").iterdir(), *Path("out").glob(".finished-folds/*")]


def test_a_write_that_fails_leaves_nothing():
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, limits[1]))
    try:
        assert len(_cache.kept("key", lambda: bytes(100_000))) == 100_000
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(Path("cache").iterdir())


def test_what_a_killed_run_was_writing_is_cleared_later():
    _cache.save("a", 1)
    partial = _cache._path("a").rename(_cache._path("a").with_suffix(".x.partial"))
    _cache.save("b", 2)
    assert partial.exists(), "another run may still be writing it"
    os.utime(partial, (0, 0))
    _cache.save("c", 3)
    assert not partial.exists()


def test_other_libraries_start_again(monkeypatch):
    _cache.save("key", 1)
    monkeypatch.setattr(_cache, "_libraries", lambda: ["newer"])
    assert _cache.load("key") is None


@pytest.mark.parametrize(
    ("steps", "during", "after"),
    [
        ("from sklnc.part import N; edit(2)", "1", "2"),
        ("import sklnc; edit(2); from sklnc.part import N; edit(1)", "2", "1"),
    ],
    ids=["after the import", "and undone"],
)
def test_code_that_is_edited_as_a_run_starts_leaves_nothing_stale(steps, during, after):
    Path("sklnc").mkdir()
    for name in ("__init__.py", "_cache.py"):
        shutil.copy(Path(_cache.__file__).with_name(name), "sklnc")
    Path("sklnc/part.py").write_text("N = 1")

    def run(steps="from sklnc.part import N"):
        script = (
            "from pathlib import Path\n"
            "def edit(n): Path('sklnc/part.py').write_text(f'N = {n}')\n"
            f"{steps}\nfrom sklnc._cache import kept\nprint(kept('key', lambda: N), end='')"
        )
        return subprocess.check_output([sys.executable, "-B", "-c", script], text=True)

    assert run(steps) == during
    assert not list(Path("cache").iterdir())
    assert run() == after
    assert run("N = 'built again'") == after
    assert run("edit(3); from sklnc.part import N") == "3"
