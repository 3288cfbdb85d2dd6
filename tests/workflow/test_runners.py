import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from mathaudit.workflow.handover import ADDRESS_VARIABLE
from mathaudit.workflow.job_log import failures_in
from mathaudit.workflow.runners import Runners

JOBS = """
import os
from mathaudit.errors import BadInput

def act(output: str, how: str):
    if how == "refuse":
        raise BadInput("row 3 is empty")
    if how == "crash":
        raise KeyError(how)
    if how == "die":
        os.kill(os.getpid(), 9)
    print("A stray line.")
    with open(output, "w") as file:
        file.write(str(os.getpid()))
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    # On Linux a process starts with its parent's peak of memory, and pytest's may be high.
    monkeypatch.setattr("mathaudit.workflow.runners.MAX_KEPT_MB", 10**6)
    (tmp_path / "own").mkdir()
    (tmp_path / "own/jobs.py").write_text(JOBS)
    runners, output = Runners(), tmp_path / "pid"
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))

    def run(how="work", **environment):
        """The job's status, and the process that last wrote the output."""
        job = {
            "root": str(tmp_path),
            "function": "own.jobs:act",
            "log": str(tmp_path / "logs/act/all.json"),
            "inputs": {},
            "outputs": {"output": str(output), "receipt": str(tmp_path / "receipts/all.0.json")},
            "context": {},
            "record": {"rule": "act", "parameters": {"how": how}},
        }
        return runners.run(job, {**os.environ, "PYTHONPATH": path, **environment}), int(output.read_text())

    yield run
    runners.close()


def test_jobs_share_a_process_only_with_the_same_environment(run, tmp_path):
    first = run(OMP_NUM_THREADS="1")
    assert first[0] == 0 and run(OMP_NUM_THREADS="1") == first != run(OMP_NUM_THREADS="2")
    assert json.loads((tmp_path / "logs/act/all.json").read_bytes())["cpu_seconds"] >= 0


@pytest.mark.parametrize(
    ("how", "status", "causes"), [("refuse", 2, ["row 3"]), ("crash", 1, []), ("die", 1, ["act was killed"])]
)
def test_a_failed_job_takes_its_process_with_it(run, tmp_path, how, status, causes):
    _, first = run()
    assert run(how)[0] == status
    for cause, failure in zip(causes, failures_in(tmp_path / "logs").values(), strict=True):
        assert cause in failure["failure"]
    status, second = run()
    assert status == 0 and second != first


def test_a_runner_killed_while_idle_fails_no_job(run):
    _, first = run()
    os.kill(first, signal.SIGKILL)
    os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
    assert run()[0] == 0


def test_ctrl_c_is_logged_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(ADDRESS_VARIABLE, "jobs")
    (tmp_path / "job.json").write_text('{"log": "logs/act/all.json"}')
    with (
        socket.create_server("jobs", family=socket.AF_UNIX) as runners,
        (tmp_path / "job.json").open() as job,
    ):
        waiting = subprocess.Popen(
            [sys.executable, "-m", "mathaudit.workflow.handover"],
            stdin=job,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background run ignores it.
        )
        with runners.accept()[0]:
            waiting.send_signal(signal.SIGINT)
            assert waiting.wait() == 130
    (failure,) = failures_in("logs").values()
    assert "finished jobs are kept" in failure["failure"]
