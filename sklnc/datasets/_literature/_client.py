"""Searching Europe PMC, page by page."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic, sleep
from typing import Any, TypeAlias

Progress: TypeAlias = Callable[[int, int], None]
Json: TypeAlias = dict[str, Any]

URL = "https://www.ebi.ac.uk/europepmc/webservices/rest/search"
FIELDS = "source", "pmid", "title", "pubYear", "firstIndexDate", "pubType"

_WORDS = (
    "lncRNA*,lincRNA*,lnc,linc,long noncoding,long non-coding,long ncRNA,long ncRNAs,"
    "long non-protein-coding,long nonprotein-coding,long intergenic,large intergenic,"
    "large noncoding,large non-coding,natural antisense,LINC0*"
)
# Some papers name only the gene. AS1, OT1 and IT1 end the symbols of whole families.
_TITLE_WORDS = (
    "noncoding RNA,non-coding RNA,antisense RNA,antisense transcript,pseudogene,ceRNA,AS1,OT1,IT1,"
    "SNHG*,LOC10*,RP11,MALAT*,HOTAIR*,NEAT1,H19,MEG3,XIST,GAS5,PVT1,UCA1,TUG1,ANRIL,CRNDE,DANCR,"
    "HULC,HOTTIP,MIAT,NORAD,TINCR,BANCR,KCNQ1OT1,SOX2OT,CCAT1,CCAT2,CASC2,BCAR4,PCA3,PCGEM1,ZFAS1"
)


def _any_of(words: str) -> str:
    return " OR ".join(f'"{word}"' if " " in word else word for word in words.split(","))


QUERY = f"(TITLE_ABS:({_any_of(_WORDS)}) OR TITLE:({_any_of(_TITLE_WORDS)})) AND SRC:MED"
RETRACTED = f'{QUERY} AND (PUB_TYPE:"retracted publication" OR TITLE:(retracted OR withdrawn))'

_PAGE_SIZE = 1000
_PAUSE = 0.2  # seconds before each request; the service allows ten a second
_ATTEMPTS = 6
_RESUME_DAYS = 7
_MIN_SHARE = 0.995  # the service is known to count a few records that it never sends


class RefusedError(OSError):
    """The service answered, but with no page. That is all it says of a cursor it does not know."""


def indexed_since(day: date) -> str:
    """Narrow the query. Its end is far off, so that tomorrow's run can resume today's."""
    return f"{QUERY} AND FIRST_IDATE:[{day} TO 2100-12-31]"


@dataclass
class Client:
    """Keeps each page in `folder`, so that a later search takes up where this one stopped.

    A request gets `timeout` seconds, and is not tried again after `patience` seconds. `as_of` is
    the day of the oldest page used.
    """

    folder: Path
    progress: Progress
    timeout: float
    patience: float
    as_of: date = date.max

    def search(self, query: str, may_restart: bool = True) -> list[Json]:
        """Return all the records of a query, or raise an OSError."""
        records: list[Json] = []
        seen, files, cursor, total = set[str](), list[Path](), "*", 0
        while True:
            key = hashlib.sha256(f"{_address()} {query} {cursor}".encode()).hexdigest()
            file = self.folder / f"{key[:20]}.json"
            try:
                page = self._page(query, cursor, file)
            except RefusedError:
                if cursor == "*" or not may_restart:
                    raise
                self.request(query, "*", 1)  # if this fails too, the cursor is not at fault
                _remove(files)
                return self.search(query, may_restart=False)
            files.append(file)
            total = total or page["total"]
            if not (new := set(map(str, page["records"])) - seen):
                break
            seen |= new
            records += page["records"]
            self.progress(min(len(records), total), total)
            if page["next"] in (None, "", cursor):
                break
            cursor = page["next"]
        if len(records) < _MIN_SHARE * total:
            _remove(files)
            raise OSError(f"the service sent only {len(records):,} of its {total:,} records")
        return records

    def _page(self, query: str, cursor: str, file: Path) -> Json:
        with suppress(FileNotFoundError, ValueError):  # a page that was cut short is fetched again
            page = json.loads(file.read_bytes())
            if (date.today() - (day := date.fromisoformat(page["day"]))).days <= _RESUME_DAYS:
                self.as_of = min(self.as_of, day)
                return page
        self.as_of = min(self.as_of, date.today())
        page = self.request(query, cursor, _PAGE_SIZE)
        if page["records"]:
            self.folder.mkdir(exist_ok=True)
            file.write_text(json.dumps(page | {"day": str(date.today())}), encoding="utf-8")
        return page

    def request(self, query: str, cursor: str, size: int) -> Json:
        """Fetch one page. urllib3's `Retry` would miss a cut body, and an error inside a 200."""
        # By default the order is by relevance, which shifts between a download and its resumption.
        options = {"format": "json", "resultType": "lite", "synonym": "false"}
        options |= {"sort": "P_PDATE_D asc", "pageSize": str(size), "cursorMark": cursor}
        deadline = monotonic() + self.patience
        sleep(_PAUSE)
        for attempt in range(1, _ATTEMPTS + 1):
            wait = 2**attempt / 4
            try:
                response = _get({"query": query, **options}, self.timeout)
                wait = max(wait, _retry_after(response))
                return _parse(response)
            except OSError as error:
                failure = error
            if attempt == _ATTEMPTS or monotonic() + wait > deadline:
                break
            sleep(wait)
        raise failure


def _address() -> str:
    return os.environ.get("SKLNC_LITERATURE_URL") or URL


def _remove(files: list[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)


def _get(parameters: dict[str, str], timeout: float) -> Any:
    """Ask in a thread: a socket's timeout bounds neither a name's look-up nor a trickling reply."""
    import requests

    address, outcomes = _address(), SimpleQueue[Any]()
    # Without this header the service is reported to answer with nothing but its version.
    headers = {"Accept": "application/json", "User-Agent": "sklnc"}

    def ask() -> None:
        try:
            outcomes.put(requests.get(address, parameters, headers=headers, timeout=timeout + 1))
        except Exception as error:
            outcomes.put(error)

    Thread(target=ask, daemon=True).start()
    try:
        outcome = outcomes.get(timeout=timeout)
    except Empty:
        raise OSError(f"no answer from {address} in {timeout:g} s") from None
    if isinstance(outcome, Exception):
        raise OSError(f"the connection to {address} failed: {type(outcome).__name__}") from outcome
    return outcome


def _retry_after(response: Any) -> float:
    from urllib3 import Retry
    from urllib3.exceptions import InvalidHeader

    try:
        return Retry().get_retry_after(response.raw) or 0
    except InvalidHeader:
        return 0


def _parse(response: Any) -> Json:
    if (status := response.status_code) != 200:
        error = OSError if status == 429 or status >= 500 else RefusedError
        raise error(f"the service answered HTTP {status} {response.reason}")
    try:
        reply = json.loads(response.content)
        results = reply["resultList"]["result"]
        records = [{key: result.get(key) for key in ("id", *FIELDS)} for result in results]
        total = int(reply["hitCount"])
    except (ValueError, KeyError, TypeError, AttributeError):
        raise RefusedError(f"the service sent no results, but {response.text[:150]!r}") from None
    return {"total": total, "next": reply.get("nextCursorMark"), "records": records}
