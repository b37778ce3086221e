"""Getting the public files: pinned to a commit, and checked by SHA-256."""

import hashlib
import os
from pathlib import Path
from urllib.parse import quote

import platformdirs

from sklnc._cache import OFF
from sklnc.datasets._tables import FilePath

BASE_URL = "https://raw.githubusercontent.com/"
_RETRIES = 2


def is_offline() -> bool:
    """Whether the user has forbidden all downloads."""
    return os.environ.get("SKLNC_OFFLINE", "").strip().casefold() not in ("", *OFF)


def data_folder(data_home: FilePath | None) -> Path:
    """Return the folder in which downloads are kept."""
    home = data_home or os.environ.get("SKLNC_DATA") or platformdirs.user_cache_path("sklnc")
    return Path(home).expanduser()


def fetch_file(place: str, sha256: str, data_home: FilePath | None) -> Path:
    """Download a file if it is missing. One that is there is checked, and never overwritten."""
    target, url = data_folder(data_home) / place, BASE_URL + quote(place)
    if target.exists():
        with target.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
        if found != sha256:
            raise OSError(
                f"{target} has the wrong checksum: its SHA-256 is {found}, not {sha256}. Move it "
                f"away to have it downloaded again, or replace it with {url}"
            )
    elif is_offline():
        raise OSError(f"SKLNC_OFFLINE stops all downloads. Get {url} and put it at {target}")
    else:
        _download(url, sha256, target)
    return target


def _download(url: str, sha256: str, target: Path) -> None:
    """Try a few times. A bad download leaves nothing behind."""
    import pooch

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
