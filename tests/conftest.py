import inspect
import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, settings

from sklnc.datasets import make_dataset, read_dataset

settings.register_profile(
    "sklnc",
    derandomize=True,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("sklnc")


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Keep the tests out of the user's own cache, and away from the live literature."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKLNC_OFFLINE", "1")
        patch.setenv("SKLNC_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def small():
    return make_dataset(30, 18, 110, random_state=1)


@pytest.fixture(scope="session")
def demo():
    return make_dataset()


@pytest.fixture(scope="session")
def noise():
    """Every pair of 60 x 50 nodes, with labels that nothing can predict."""
    X = pd.DataFrame(
        [(f"LNC-{i}", f"rot {j}") for i in range(60) for j in range(50)],
        columns=["lncrna", "disease"],
    )
    return X, (np.random.default_rng(0).random(len(X)) < 0.15).astype(int)


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture(scope="session")
def public():
    """The folder that holds upstream/, with the tidy sets and the raw downloads beside it."""
    if not os.environ.get("SKLNC_DATA"):
        pytest.skip("needs the public data: set SKLNC_DATA")
    return Path(os.environ["SKLNC_DATA"]).resolve().parent


@pytest.fixture(scope="session")
def tidy(public):
    if not (public / "tidy").is_dir():
        pytest.skip("needs the tidy sets beside SKLNC_DATA")

    def read(name):
        folder = public / "tidy" / name
        tables = "lncrnas diseases disease_hierarchy disease_similarity lncrna_mirna mirna_disease"
        paths = {t: folder / f"{t}.csv" for t in tables.split() if (folder / f"{t}.csv").exists()}
        return read_dataset(folder / "associations.csv", names_as_typed=True, **paths)

    return read


@pytest.fixture(scope="session")
def downloads(public):
    """Each database's file, by the name of its folder."""
    if not (public / "raw").is_dir():
        pytest.skip("needs the raw downloads beside SKLNC_DATA")
    return {path.parent.name: path for path in (public / "raw").glob("*/*")}


@pytest.fixture(scope="session")
def documented():
    def documented(target, section):
        """Map each name in a section of a docstring to what follows its colon."""
        parts = re.split(r"\n\n([\w ]+)\n-+\n", inspect.cleandoc(target.__doc__))
        text = dict(zip(parts[1::2], parts[2::2], strict=True)).get(section, "")
        headings = (line.partition(" : ") for line in re.findall(r"(?m)^\S.*", text))
        return {n.strip("*"): kind for names, _, kind in headings for n in names.split(", ")}

    return documented
