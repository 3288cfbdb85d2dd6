"""Time a whole build, and a rerun with nothing to do, beside those of another commit.

Both use the libraries that are installed. Set MATHAUDIT_MIRROR, or the downloads are timed too.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

CHECKOUT = Path(__file__).resolve().parents[1]
RERUNS = 7


def seconds(checkout, config, work):
    command = [sys.executable, "-P", "-m", "mathaudit", "run", "--configfile", config, "--directory", work]
    started = time.monotonic()
    subprocess.run(
        command, env=os.environ | {"PYTHONPATH": checkout / "src"}, check=True, capture_output=True
    )
    return time.monotonic() - started


@click.command(help=__doc__)
@click.argument("commit")
def main(commit):
    with TemporaryDirectory() as scratch:
        other = Path(scratch, "other")
        subprocess.run(["git", "clone", "--quiet", CHECKOUT, other], check=True)
        subprocess.run(["git", "-C", other, "checkout", "--quiet", commit], check=True)
        subprocess.run(
            [sys.executable, "-m", "compileall", "-q", other / "src", CHECKOUT / "src"], check=True
        )
        config = other / "config/config.yaml"  # So that both build the same audit.
        sides = [(other, config, Path(scratch, "theirs")), (CHECKOUT, config, Path(scratch, "ours"))]
        builds = [seconds(*side) for side in sides]
        reruns = map(median, zip(*([seconds(*side) for side in sides] for _ in range(RERUNS)), strict=True))
    for name, (theirs, ours) in {"A whole build": builds, "A rerun": reruns}.items():
        print(f"{name}: {ours:.1f} s, against {theirs:.1f} s at {commit}: {ours / theirs:.2f} times as long")


if __name__ == "__main__":
    main()
