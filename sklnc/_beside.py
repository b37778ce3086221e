"""Doing a second job on a second core."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from sklnc._cache import repeat_warnings, with_warnings

T = TypeVar("T")

_SMALL_BYTES = 500_000_000


@contextmanager
def beside(job: Callable[[], T], if_useful: bool = True) -> Iterator[Callable[[], T]]:
    """Start a job in a copy of this process, and yield a function that waits for its result.

    Only Linux can copy a process safely, and a new one would take longer to start than the job
    does. Elsewhere, with one core, or if the copy fails in any way, that function does the job.
    """
    n_cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    # A daemon, such as a worker of `multiprocessing.Pool`, may not start a process.
    if n_cores == 1 or not if_useful or multiprocessing.current_process().daemon:
        yield job
        return
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_send, args=(job, sender))
    with sender, suppress(OSError):
        process.start()

    def wait() -> T:
        with suppress(EOFError, OSError):
            return repeat_warnings(*receiver.recv())
        return job()

    try:
        with threadpool_limits(max(1, n_cores // 2)):
            yield wait
    finally:
        receiver.close()
        if process.pid:
            process.kill()
            process.join()


def is_small_process() -> bool:
    """Tell whether this process is cheap to copy. A fit in the copy soon takes as much again."""
    if sys.platform != "linux":
        return False
    n_pages = int(Path("/proc/self/statm").read_text().split()[1])
    return n_pages * os.sysconf("SC_PAGE_SIZE") < _SMALL_BYTES


def _send(job: Callable[[], Any], sender: Any) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # OpenMP's other threads are not copied, and to wait for them would hang.
    with suppress(BaseException), threadpool_limits(1):
        sender.send(with_warnings(job))


def _end_with_parent() -> None:
    """End this process once its parent has gone, since one that is killed cannot end it."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
