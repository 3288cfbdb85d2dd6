"""Running another project's rule in a lasting child process, which the kernel ends at a limit.

Those rules time themselves by a signal. That fails in a thread, and cannot stop one long call such as 10⁹!.
"""

import gc
import json
import os
import resource
import signal
import subprocess
import sys
import threading
import warnings
from contextlib import suppress
from importlib import import_module

from mathaudit.grading.outcomes import Grade, Outcome

MAX_MEMORY = 2 << 30


class _Child:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def ask(self, request: bytes) -> bytes:
        """The reply, or nothing if the process passed a limit."""
        with self.lock:
            if self.process is None or self.process.poll() is not None:
                self.process = _start()
            process, reply = self.process, b""
            assert process.stdin and process.stdout
            try:
                with suppress(BrokenPipeError):
                    process.stdin.write(request)
                    process.stdin.flush()
                reply = process.stdout.readline()
            finally:
                if not reply:  # Also on Ctrl-C, or the next request would get this one's reply.
                    process.kill()
                    process.communicate()
            if not reply and process.returncode > 0:
                raise RuntimeError("the process that runs Minerva's rule and Math-Verify failed")
            return reply


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "PYTHONHASHSEED": "0"},
        start_new_session=True,  # Ctrl-C is for the caller
    )


# By process id, since a forked process must not talk to its parent's child.
_children: dict[int, _Child] = {}


def grade_apart(module: str, gold: str, text: str, seconds: float) -> Grade | None:
    """`grade(gold, text)` of a module of this package. None past `seconds` of CPU time or MAX_MEMORY."""
    child = _children.setdefault(os.getpid(), _Child())
    if not (reply := child.ask(json.dumps([module, gold, text, seconds]).encode() + b"\n")):
        return None
    outcome, extracted, reason = json.loads(reply)
    return Grade(Outcome(outcome), extracted, reason)


def _serve() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    warnings.simplefilter("ignore")
    gc.set_threshold(200_000, 50, 100)  # The parser's tables only grow, and walking them is costly.
    for limit, most in ((resource.RLIMIT_AS, MAX_MEMORY), (resource.RLIMIT_CORE, 0)):
        with suppress(ValueError, OSError):  # A lower limit is in force, or the system has none.
            resource.setrlimit(limit, (most, most))
    for ending in (signal.SIGPROF, signal.SIGPIPE):
        signal.signal(ending, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGPROF, signal.SIGVTALRM])
    for line in sys.stdin:
        module, gold, text, seconds = json.loads(line)
        grade = import_module(f"mathaudit.grading.{module}").grade
        signal.setitimer(signal.ITIMER_PROF, seconds)
        result = grade(gold, text)
        signal.setitimer(signal.ITIMER_PROF, 0)
        print(json.dumps([result.outcome, result.extracted, result.reason]), file=replies, flush=True)


if __name__ == "__main__":
    _serve()
