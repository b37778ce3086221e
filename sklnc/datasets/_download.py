"""Getting the public files: pinned to a commit, and checked by SHA-256."""

import csv
import os
from importlib import resources
from pathlib import Path
from urllib.parse import quote

from sklnc.datasets._tables import FilePath

BASE_URL = "https://raw.githubusercontent.com/"
_RETRIES = 2


def read_listing(name: str) -> list[dict[str, str]]:
    """Read one of the package's tables about the public files."""
    listing = resources.files("sklnc.datasets").joinpath(name).read_text("utf-8")
    return list(csv.DictReader(listing.splitlines(), delimiter="\t"))


def fetch_files(dataset: str, data_home: FilePath | None) -> dict[str, Path]:
    """Return the local path of each file of a data set, by its role."""
    return {
        row["role"]: fetch_file(row["path"], row["sha256"], data_home)
        for row in read_listing("sources.tsv")
        if row["dataset"] == dataset
    }


def fetch_file(path: str, sha256: str, data_home: FilePath | None) -> Path:
    """Download one file unless an intact copy is there. A bad download leaves nothing behind."""
    import pooch

    home = data_home or os.environ.get("SKLNC_DATA") or pooch.os_cache("sklnc")
    target, url = Path(home).expanduser() / path, BASE_URL + quote(path)
    pooch.get_logger().setLevel("WARNING")
    registry, urls = {target.name: f"sha256:{sha256}"}, {target.name: url}
    try:
        pooch.Pooch(target.parent, "", registry, urls, retry_if_failed=_RETRIES).fetch(target.name)
    except (OSError, ValueError) as error:
        cause = "its checksum is wrong" if isinstance(error, ValueError) else type(error).__name__
        if (response := getattr(error, "response", None)) is not None:
            cause = f"HTTP {response.status_code} {response.reason}"
        raise OSError(
            f"Could not download {url} ({cause}). Get the file another way, and put it at {target}"
        ) from error
    return target
