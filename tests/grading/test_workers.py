import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from mathaudit.grading import equivalence
from mathaudit.grading.equivalence import compare_symbolically
from mathaudit.grading.outcomes import Outcome

ENDLESS = r"\sum_{a=1}^{9000}\sum_{b=1}^{9000}\sin(a^{b})"
PRELUDE = "import os, multiprocessing\nfrom mathaudit.grading.equivalence import compare\n"


def run_script(tmp_path, body):
    script = tmp_path / "script.py"
    script.write_text(PRELUDE + body)
    return subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120, check=True)


def test_many_threads_give_the_verdicts_of_one():
    answers = [r"\sqrt{144}", r"7^{7^{7^{7}}}", r"(10^{10})!", r"\sqrt{143}"] * 16 + [ENDLESS]
    expected = [Outcome.CORRECT, Outcome.WRONG, Outcome.WRONG, Outcome.WRONG] * 16 + [Outcome.TIMED_OUT]

    def outcome(answer):
        return compare_symbolically("12", answer, 1.0)[0]

    with ThreadPoolExecutor(32) as threads:
        assert list(threads.map(outcome, answers)) == expected
    assert list(map(outcome, answers)) == expected


def test_a_worker_killed_from_outside_costs_no_verdict():
    compare_symbolically("2", r"\sqrt4", 5)
    for worker in equivalence._WORKERS._idle:
        worker.process.kill()
    assert compare_symbolically("2", r"\sqrt4", 5)[0] is Outcome.CORRECT


def test_daemonic_forked_children_of_a_script_with_no_guard(tmp_path):
    done = run_script(
        tmp_path,
        "def root(n): return compare(str(n), f'sqrt({n * n})').correct\n"
        "first = root(1)\n"
        "with multiprocessing.get_context('fork').Pool(2) as pool:\n"
        "    print(first, pool.map(root, [2, 3, 4]), root(5))\n",
    )
    assert (done.stdout, done.stderr) == ("True [True, True, True] True\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_busy_worker_ends_with_its_parent(tmp_path):
    done = run_script(
        tmp_path,
        "import threading\nfrom mathaudit.grading import equivalence\n"
        "compare('2', 'sqrt(4)')\n"
        "print(equivalence._WORKERS._idle[0].process.pid, flush=True)\n"
        "threading.Timer(0.3, os._exit, [0]).start()\n"
        f"compare('2', {ENDLESS!r}, 600)\n",
    )
    # The worker shares the script's stderr, so the run returns only when the worker has let go of it.
    status = Path(f"/proc/{int(done.stdout)}/cmdline")
    assert not status.exists() or not status.read_bytes()
