import multiprocessing
import os
import signal
import subprocess
import sys
import warnings

import pytest

from sklnc._beside import beside

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs a second core"
)


def test_a_job_beside_runs_in_another_process_and_its_warnings_come_back():
    def job():
        warnings.warn("from beside", stacklevel=1)
        return os.getpid()

    with pytest.warns(UserWarning, match="from beside"), beside(job) as wait:
        assert wait() != os.getpid()


def test_a_job_that_dies_beside_is_done_here_and_its_error_is_raised():
    here = os.getpid()
    with beside(lambda: os.getpid() == here or os.kill(os.getpid(), signal.SIGKILL)) as wait:
        assert wait() is True
    with beside(lambda: 1 / 0) as wait, pytest.raises(ZeroDivisionError):
        wait()


def test_a_job_ends_when_its_command_is_killed():
    script = (
        "import time\nfrom sklnc._beside import beside\n"
        "with beside(lambda: print('started', flush=True) or time.sleep(20)):\n"
        "    time.sleep(20)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as command:
        assert command.stdout.readline() == b"started\n"
        command.kill()
        command.communicate(timeout=10)  # the output ends only once the job has let go of it too


def test_a_worker_of_a_pool_does_the_job_itself(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    with beside(os.getpid) as wait:
        assert wait() == os.getpid()
