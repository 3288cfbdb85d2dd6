"""The pace of Python's garbage collector in a build's processes."""

import atexit
import gc


def collect_seldom() -> None:
    """They make few cycles, and the usual pace slows large imports by a quarter."""
    gc.set_threshold(200_000, 50, 100)
    atexit.register(gc.freeze)  # or leaving would walk every object once more
