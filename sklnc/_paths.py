"""How a path names a part of a file. This imports no library, to keep `--help` quick."""

import re
from os import PathLike, fspath
from pathlib import Path


def split_variable(path: str | PathLike[str]) -> tuple[Path, str]:
    """Part ``data.mat:links`` into the file and its variable. Any other path has no variable."""
    match = re.fullmatch(r"(?i)(.+\.mat):(\w+)", fspath(path))
    return Path(match[1] if match else path).expanduser(), match[2] if match else ""
