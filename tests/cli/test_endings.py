"""Signals, closed pipes, and folders that cannot be written or locked."""

import atexit
import errno
import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from mathaudit.errors import CheckFailed
from mathaudit.io.scratch import clear_leftovers, own_name
from mathaudit.keys.stages import ingest, join_labels
from mathaudit.workflow import build

COMMAND = [sys.executable, "-m", "mathaudit"]
ROW = b'{"question": "How many?", "answer": "2 + 2 = 4\\n#### 4"}\n'
ELSEWHERE = ".draft-0123456789ab-999999999-"
HOLDER = """
import sys
from pathlib import Path
from mathaudit.io.files import draft_of
from mathaudit.io.scratch import scratch_folder
with scratch_folder(), draft_of(Path(sys.argv[1])) as draft:
    draft.touch()
    print(flush=True)
    input()
"""


def heed_signals():
    for name in ("SIGINT", "SIGHUP"):
        signal.signal(signal.Signals[name], signal.SIG_DFL)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_gives_one_line_and_leaves_nothing(tmp_path, name):
    command = [*COMMAND, "steps", "-", "--jobs", "1", "--output", tmp_path / "out.csv"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, bufsize=0, preexec_fn=heed_signals) as running:
        while not any(tmp_path.iterdir()):
            running.stdin.write(ROW * 100)
        running.send_signal(signal.Signals[name])
        said = running.stderr.read().decode()
    assert running.returncode == 128 + signal.Signals[name]
    assert said == f"mathaudit: {'Interrupted' if name == 'SIGINT' else f'Stopped by {name}'}.\n"
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
def test_a_signal_to_a_build_reaches_its_jobs(tmp_path):
    command = [*COMMAND, "run", "keys", "--configfile", "sample", "--cores", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as running:
        while not (tmp_path / "results/sample/raw").exists():
            assert running.poll() is None
            time.sleep(0.01)
        running.terminate()
        said = running.stderr.read()
    assert running.returncode == 143
    assert said.endswith("Stopped by SIGTERM. Run the same command: finished jobs are kept.\n")
    assert "Traceback" not in said and not list(tmp_path.rglob(".draft-*"))


@pytest.mark.parametrize("words", [["--help"], ["steps", "-"]])
def test_a_closed_pipe_is_no_failed_check(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *words], input=ROW, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_only_what_an_ended_process_of_this_machine_left_is_cleared(tmp_path):
    (tmp_path / f"{ELSEWHERE}out").touch()
    (tmp_path / "mathaudit-notes").mkdir()
    others = set(tmp_path.iterdir())
    command, environment = [sys.executable, "-c", HOLDER, tmp_path / "out"], {"TMPDIR": str(tmp_path)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | environment, **pipes) as holder:
        holder.stdout.readline()
        clear_leftovers(tmp_path)
        assert len(set(tmp_path.iterdir()) - others) == 2
        holder.kill()
    subprocess.run([*COMMAND, "--help"], env=os.environ | environment, check=True, capture_output=True)
    assert set(tmp_path.iterdir()) == others


def test_a_build_keeps_the_drafts_that_may_be_live(tmp_path):
    live = {tmp_path / own_name("a"), tmp_path / f"{ELSEWHERE}a"}
    for draft in (*live, tmp_path / ".draft-12-a", old := tmp_path / f"{ELSEWHERE}old"):
        draft.touch()
    os.utime(old, (0, 0))
    build._clear_drafts(tmp_path)
    assert set(tmp_path.iterdir()) == live


def test_builds_exclude_each_other_without_flock(monkeypatch, tmp_path):
    monkeypatch.setattr("fcntl.flock", Mock(side_effect=OSError(errno.ENOSYS, "Function not implemented")))
    monkeypatch.setattr(atexit, "register", Mock())
    plan = SimpleNamespace(logs=tmp_path, root="results/own")
    (tmp_path / own_name("lock").replace(f"-{os.getpid()}-", "-999999999-")).touch()
    build._lock(plan)
    (tmp_path / f"{ELSEWHERE}lock").touch()
    with pytest.raises(SystemExit, match=f"Another build .* delete .*{ELSEWHERE}lock"):
        build._lock(plan)


@pytest.mark.parametrize("words", [["run", "--configfile", "sample"], ["init"]])
def test_a_read_only_folder_is_one_line(tmp_path, words):
    tmp_path.chmod(0o555)
    plain_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = subprocess.run([*plain_user, *COMMAND, *words], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and ".draft" not in done.stderr


def test_a_wrong_count_of_rows_says_what_to_write(tmp_path):
    (raw := tmp_path / "test.jsonl").write_bytes(ROW * 2)
    items, digests, parts, labels = (tmp_path / name for name in "abcd")
    message = r"test\.jsonl: has 2 rows, but the config pins 3\. .*`rows: 2`"
    with pytest.raises(CheckFailed, match=message):
        ingest(raw, "test", {}, items, digests, parts, rows=3)
    with pytest.raises(CheckFailed, match=message):
        join_labels(raw, items, {}, labels, rows=3)
