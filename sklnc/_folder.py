"""The folder of results, in which only sklnc's own files are ever replaced."""

import hashlib
import json
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

RECORD = "run.json"

_TABLES = "csv", "md", "tex"
# A record of format 1 lists no files. They are those of its command, if about as old as it is.
_UNLISTED_SECONDS = 2
# No such run wrote these, so there they are the user's, such as a workbook saved from the CSV file.
_NOT_IN_FORMAT_1 = "unstudied.csv", "candidates.xlsx", "methods.txt"


def result_files(command: str, options: Mapping[str, Any]) -> list[str]:
    """Name the files that a command may write."""
    if command == "score":
        embeddings = [f"{side}_embeddings.csv" for side in ("lncrna", "disease")]
        return ["matrix.csv", *embeddings, "reading.csv", RECORD]
    if command == "loo":
        return ["ranks.csv", *(f"summary.{suffix}" for suffix in _TABLES), "reading.csv", RECORD]
    if command == "explain":
        return ["known.csv", "facts.csv", "factors.csv", "retracted.csv", "reading.csv", RECORD]
    if command == "rank":
        names = ["candidates.csv", "unstudied.csv", "candidates.xlsx", "methods.txt"]
        if options.get("among"):
            names.append("among.csv")
    else:
        tables = "audit" if command == "audit" else "summary", "comparison"
        names = ["scores.csv", *(f"{table}.{suffix}" for table in tables for suffix in _TABLES)]
        if options.get("export"):
            names += ["folds.csv", "predictions.csv"]
        if options.get("tune"):
            names.append("tuning.csv")
    return [*names, "report.html", "reading.csv", RECORD]


class Folder:
    """A folder that is known, before any work is done, to take the files of these `names`.

    A file is sklnc's own if the folder's record lists it, and it has not been edited since.
    """

    def __init__(self, path: Path, names: Iterable[str], inputs: Iterable[Path]) -> None:
        self.path, self._inputs = path, {file.resolve() for file in inputs}
        self._check(names)
        try:
            nearest = next(
                p for p in (path, *path.absolute().parents) if p.exists() or p.is_symlink()
            )
            tempfile.TemporaryDirectory(dir=nearest).cleanup()
        except OSError as error:
            raise ValueError(
                f"Cannot write to {path}: {error.strerror}. Choose another folder (--out)."
            ) from None

    def write(self, files: Mapping[str, str | bytes], record: dict[str, Any]) -> None:
        """Write `files` and their record. The earlier results go only once all are on disk."""
        earlier = self._check([*files, RECORD])
        contents = {n: c.encode() if isinstance(c, str) else c for n, c in files.items()}
        # An earlier result that this run has read is still needed, and still sklnc's.
        kept = {n: digest for n, digest in earlier.items() if self._is_input(n)}
        listed = kept | {name: _digest(content) for name, content in contents.items()}
        contents[RECORD] = (
            json.dumps(record | {"files": listed}, indent=2, default=str).encode() + b"\n"
        )
        self.path.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.path, prefix=".writing-") as staging:
            for name, content in contents.items():
                Path(staging, name).write_bytes(content)
            for name in earlier.keys() - listed.keys() - {RECORD}:
                (self.path / name).unlink()
            for name in contents:
                Path(staging, name).replace(self.path / name)

    def _check(self, names: Iterable[str]) -> dict[str, str]:
        own = self._own_files()
        for name in names:
            file = self.path / name
            if self._is_input(name):
                raise ValueError(f"{file} is an input; choose another folder (--out).")
            if name not in own and (file.exists() or file.is_symlink()):
                raise ValueError(
                    f"{file} would be overwritten, but sklnc did not write it, or it has been "
                    "edited since. Move it, or choose another folder (--out)."
                )
        return own

    def _is_input(self, name: str) -> bool:
        return (self.path / name).resolve() in self._inputs

    def _own_files(self) -> dict[str, str]:
        """Return the checksum of each file that is as an earlier run left it."""
        try:
            record = json.loads((self.path / RECORD).read_bytes())
            names = result_files(record["command"], record["options"])
            if "sklnc" not in record["versions"]:
                return {}
            listed = dict(record.get("files", {}))
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return {}
        files = [f for f in self.path.iterdir() if f.name in (listed or names) and f.is_file()]
        found = {file.name: _digest(file.read_bytes()) for file in files}
        if not listed:
            written = (self.path / RECORD).stat().st_mtime + _UNLISTED_SECONDS
            old = (f.name for f in files if f.stat().st_mtime <= written)
            listed = {name: found[name] for name in old if name not in _NOT_IN_FORMAT_1}
        return {RECORD: ""} | {n: digest for n, digest in found.items() if listed.get(n) == digest}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
