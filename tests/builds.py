"""Fixtures that run the whole workflow."""

import csv
import fcntl
import os
import pickle
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from mathaudit.cli import main
from mathaudit.io.terminal import notify
from mathaudit.workflow.parts import PARTS

COMMITTED = ["report.md", "figures/*.svg", "tables/*.csv", "tables/*.md"]


def only(part):
    """The start of a config for one part of the sample."""
    return "extends: sample\n" + "".join(f"{other}: null\n" for other in PARTS if other != part)


@dataclass
class Build:
    results: Path
    status: int
    output: str
    rules: set[str] = field(default_factory=set)
    """Those that ran a job."""

    def table(self, name):
        with (self.results / "tables" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def differs_from(self, committed):
        """The names of the files that are committed of an audit, and that this build does not give."""
        ours, theirs = (
            {
                str(file.relative_to(root)): file.read_bytes()
                for files in COMMITTED
                for file in root.glob(files)
            }
            for root in (self.results, committed)
        )
        return sorted({name for name, _ in ours.items() ^ theirs.items()})


def _run_here(command, cwd):
    """Loading the libraries again would take longer than most commands do."""
    with (
        chdir(cwd),
        patch.object(sys, "argv", command),
        CliRunner().isolation(env={"MATHAUDIT_MIRROR": None}) as streams,
    ):
        notify.cache_clear()
        with pytest.raises(SystemExit) as ending:
            main()
        sys.stdout.flush()
        sys.stderr.flush()
        stdout, stderr, _ = (stream.getvalue().decode().replace("\r\n", "\n") for stream in streams)
    return subprocess.CompletedProcess(command, ending.value.code or 0, stdout, stderr)


@pytest.fixture(scope="session")
def mathaudit():
    """Run the command line. A build, or a call with its own input or environment, gets a process."""

    def run(*arguments, cwd=None, stdin=None, **environment):
        if arguments[0] != "run" and stdin is None and not environment:
            return _run_here(["mathaudit", *map(str, arguments)], cwd or ".")
        inherited = {name: value for name, value in os.environ.items() if name != "MATHAUDIT_MIRROR"}
        return subprocess.run(
            [sys.executable, "-m", "mathaudit", *map(str, arguments)],
            cwd=cwd,
            env=inherited | environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=900,
        )

    return run


@pytest.fixture(scope="session")
def build(mathaudit):
    """One core unless asked: tests run side by side, and each further core loads the libraries again."""

    def run(folder, *flags, name="sample", check=True, cores=1, **environment):
        def logged():
            return {(log.parent.name, log.stat().st_mtime_ns) for log in folder.glob(f"logs/{name}/*/*.json")}

        before = logged()
        done = mathaudit("run", "--directory", folder, *flags, "--cores", cores, **environment)
        assert not check or done.returncode == 0, done.stderr
        rules = {rule for rule, _ in logged() - before}
        return Build(folder / "results" / name, done.returncode, done.stdout + done.stderr, rules)

    return run


@pytest.fixture(scope="session")
def planned(build):
    """The rules that a build would run."""

    def plan(folder, *flags, **options):
        output = build(folder, *flags, "--dry-run", "--quiet", "host", **options).output
        return set(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE)) - {"all"}

    return plan


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Make a build once for all of xdist's workers."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def made(name, make):
        with (base / f"{name}.build").open("a+b") as kept:
            fcntl.flock(kept, fcntl.LOCK_EX)
            kept.seek(0)
            if content := kept.read():
                return pickle.loads(content)
            built = make(Path(mkdtemp(prefix=name, dir=base)))
            pickle.dump(built, kept)
            return built

    return made


@pytest.fixture(scope="session")
def sample_build(build, once):
    """A finished build of the sample. Copy it before changing it."""
    return once("sample", lambda folder: build(folder, "--configfile", "sample"))


@pytest.fixture(scope="session")
def keys_build(build, once, sample_build):
    """The sample's build, cut down to the part `keys`, for tests that build again. Copy it too."""

    def make(folder):
        shutil.copytree(sample_build.results, folder / "results/sample", ignore=lambda *_: ["history"])
        (folder / "audit.yaml").write_text(only("keys"))
        return build(folder, "--configfile", folder / "audit.yaml")

    return once("keys", make)
