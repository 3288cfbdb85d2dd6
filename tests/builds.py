"""Fixtures that run the whole workflow."""

import csv
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass
class Build:
    results: Path
    status: int
    output: str

    @property
    def rules(self):
        """The rules that ran a job."""
        return set(re.findall(r"^(?:local)?rule (\w+):", self.output, re.MULTILINE)) - {"all"}

    def table(self, name):
        with (self.results / "tables" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))


@pytest.fixture(scope="session")
def mathaudit():
    """Run the command line as a user would."""

    def run(*arguments, cwd=None, stdin=None, **environment):
        inherited = {name: value for name, value in os.environ.items() if name != "MATHAUDIT_MIRROR"}
        return subprocess.run(
            [sys.executable, "-m", "mathaudit", *map(str, arguments)],
            cwd=cwd,
            env=inherited | environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=400,
        )

    return run


@pytest.fixture(scope="session")
def build(mathaudit):
    def run(folder, *flags, name="sample", check=True, **environment):
        done = mathaudit("run", "--directory", folder, *flags, "--quiet", "host", **environment)
        assert not check or done.returncode == 0, done.stderr
        return Build(folder / "results" / name, done.returncode, done.stdout + done.stderr)

    return run


@pytest.fixture(scope="session")
def sample_build(build, tmp_path_factory):
    """A finished build of the sample. Copy it before changing it."""
    return build(tmp_path_factory.mktemp("sample"), "--configfile", "sample")
