"""A large similarity is read as a stream, with the result and the messages of a small one."""

import gzip
import hashlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from sklnc import _limits
from sklnc.datasets import read_dataset
from sklnc.datasets._tables import _files

NAMES = [f"LNC-\u00e9{chr(97 + i % 26)}{i}" for i in range(40)]
HALF = np.random.default_rng(0).random((40, 40)).round(3) / 2
TABLE = pd.DataFrame(np.maximum(HALF + HALF.T, np.eye(40)).round(3), NAMES, NAMES)
TEXT = TABLE.to_csv()


@pytest.fixture(autouse=True)
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_files, "_PART_BYTES", 3001)
    Path("links.csv").write_text(f"lncrna,disease\n{NAMES[0]},rot\n", encoding="utf-8")
    Path("names.txt").write_text("\n".join(NAMES), encoding="utf-8")

    def read(content):
        Path("sim").write_bytes(content.encode() if isinstance(content, str) else content)
        files = {"lncrna_similarity": "sim", "lncrnas": "names.txt"}
        return read_dataset("links.csv", names_as_typed=True, **files)

    return read


FORMS = {
    "plain": TEXT,
    "gzip": gzip.compress(TEXT.encode()),
    "a mark of byte order": TEXT.encode("utf-8-sig"),
    "utf-16": TABLE.to_csv(sep="\t").encode("utf-16"),
    "utf-16, big end first": ("\ufeff" + TEXT).encode("utf-16-be"),
    "decimal commas": TABLE.to_csv(sep=";", decimal=","),
    "a title and blank rows": "My similarity\n\n" + TEXT.replace("\n", "\r\n,,\r\n"),
    "bare returns": TEXT.replace("\n", "\r"),
    "no corner": TABLE.to_csv(index_label=False),
    "totals": TEXT + "Total" + ",9" * 40,
    "no names": "sep=;\n" + TABLE.to_csv(sep=";", header=False, index=False),
    "spaces": TABLE.to_csv(sep=" ", header=False, index=False).replace("\n", " \n"),
    "columns in another order": TABLE.iloc[:, ::-1].to_csv(),
}


@pytest.mark.parametrize("form", FORMS)
def test_any_form_gives_the_same_numbers(form, read):
    found = read(FORMS[form]).side_info.lncrna_similarity
    assert found.to_numpy().dtype == np.float32
    np.testing.assert_allclose(found.loc[NAMES, NAMES], TABLE, rtol=1e-6)


def test_an_array_is_read_and_the_checksum_is_of_the_whole_file(read):
    np.save("sim.npy", TABLE.to_numpy())
    data = read(content := Path("sim.npy").read_bytes())
    np.testing.assert_array_equal(data.side_info.lncrna_similarity.loc[NAMES, NAMES], TABLE)
    assert data.log.checksums["sim"] == hashlib.sha256(content).hexdigest()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.rstrip() + ",0.5\n", "row 41: it fills more cells"),
        (TEXT.rstrip().rpartition(",")[0], f"blank or non-numeric values for '{NAMES[-1]}'"),
        (TEXT.rstrip() + "x", f"non-numeric values for '{NAMES[-1]}'"),
        (TEXT.replace(f"\n{NAMES[-2]}", "\n"), "row 40: the row's name is blank"),
        (TEXT.replace(f"\n{NAMES[-2]}", '\n"'), "row 40: a quote is misplaced"),
        (TEXT.encode() + b"\xff", "two encodings"),
    ],
)
def test_a_fault_far_down_is_named(content, cause, read):
    with pytest.raises(ValueError, match=cause):
        read(content)


@pytest.mark.parametrize(("unit", "size"), [("cells", 1600), ("bytes", len(TEXT.encode()))])
def test_the_limits_hold_from_both_sides(unit, size, read, monkeypatch):
    monkeypatch.setitem(_limits.LIMITS, unit, size)
    assert read(FORMS["gzip"]).side_info.has("lncrna_similarity")
    monkeypatch.setitem(_limits.LIMITS, unit, size - 1)
    with pytest.raises(ValueError, match=f"{unit}, over the limit"):
        read(FORMS["gzip"])
