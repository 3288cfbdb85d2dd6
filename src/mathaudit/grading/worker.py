"""The process that compares symbolically: a line of JSON in, a line of JSON out."""

import json
import os
import resource
import signal
import sys
import threading
import time
import warnings
from contextlib import suppress

from mathaudit.grading.algebra import SymbolicValues
from mathaudit.grading.matching import verdict
from mathaudit.grading.outcomes import Outcome

MAX_MEMORY = 1 << 30


def serve(parent: int) -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    warnings.simplefilter("ignore")
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(3000)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    with suppress(ValueError, OSError):  # a lower limit is in force, or the system has none
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    # The kernel ends this process when the timer runs out, even in the middle of a long multiplication.
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGPROF])
    # SymPy and the parser load parts of themselves on first use, which no answer should pay for.
    verdict(r"\frac{1+\sqrt{2}}{x^2}", r"\sin(\pi x)", SymbolicValues())
    print("ready", file=replies, flush=True)
    for line in sys.stdin:
        gold, answer, seconds = json.loads(line)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        reply = _compared(gold, answer)
        signal.setitimer(signal.ITIMER_PROF, 0)
        print(json.dumps(reply), file=replies, flush=True)


def _compared(gold: str, answer: str) -> tuple[Outcome, str]:
    try:
        return verdict(gold, answer, SymbolicValues())
    except MemoryError:
        return Outcome.TIMED_OUT, "over the limit of memory"
    except Exception as error:  # SymPy raises many kinds on strange values
        return Outcome.WRONG, f"the values cannot be compared ({type(error).__name__})"


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(0)


if __name__ == "__main__":
    serve(int(sys.argv[1]))
