"""`mathaudit run`: Snakemake on the bundled workflow, with a count of jobs in place of its own account."""

import os
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr
from difflib import get_close_matches
from io import TextIOBase
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from mathaudit.bundle import CONFIGS, ROOT, SNAKEFILE
from mathaudit.config.loading import config_path, read_config
from mathaudit.errors import BadInput
from mathaudit.io.parallel import collect_seldom
from mathaudit.io.scratch import scratch_folder
from mathaudit.io.signals import Interrupted, passed_on, was_stopped
from mathaudit.workflow.build import failures_of, summary_of
from mathaudit.workflow.jobs import RESUME
from mathaudit.workflow.parts import PARTS
from mathaudit.workflow.plan import Plan
from snakemake_logger_plugin_mathaudit import LogHandler

_OVERRIDES = ("--config", "-C")
_SETS_DETAIL = re.compile(r"-[nkF]*[pq]|--printshellcmds|--quiet")


def launch(configfile: str | None, directory: str, arguments: Sequence[str]) -> None:
    """Build an audit and print its findings, or exit as Snakemake does."""
    collect_seldom()
    path = config_path(configfile)
    check_arguments(arguments, read_config(path), path)  # Snakemake's message for broken YAML names no line.
    _check_writable(Path(directory))
    os.environ["PWD"] = str(Path.cwd())
    flags = [_profile(flag) if before == "--profile" else flag for before, flag in pairwise(["", *arguments])]
    flags += ["--snakefile", str(SNAKEFILE), "--directory", directory, "--logger", "mathaudit"]
    if not any(map(_SETS_DETAIL.match, arguments)):
        flags += ["--quiet", "rules", "host"]  # This would hide the commands that -p asks for.
    LogHandler.is_explained = lambda: Plan.latest and failures_of(Plan.latest)
    LogHandler.is_stopped = was_stopped
    _snakemake([*flags, *(["--configfile", str(path.resolve())] if configfile else [])])
    if LogHandler.opening is not None and Plan.latest:
        print(LogHandler.opening, *summary_of(Plan.latest, arguments), sep="\n")


def _check_writable(directory: Path) -> None:
    """Snakemake would answer with a traceback."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{directory}: cannot be the working folder ({error.strerror})") from None
    records = directory / ".snakemake"
    for folder in filter(Path.is_dir, [directory, records, *records.glob("*")]):
        if not os.access(folder, os.W_OK | os.X_OK):
            raise BadInput(
                f"{folder.absolute()}: cannot be written; name another working folder with --directory"
            )
    cache = user_cache_path("snakemake").absolute()
    if not os.access(next(filter(os.path.exists, [cache, *cache.parents])), os.W_OK | os.X_OK):
        raise BadInput(f"{cache}: cannot be written; set XDG_CACHE_HOME to a folder that can")


def _profile(name: str) -> str:
    bundled = ROOT / "profiles" / name
    return str(bundled) if bundled.is_dir() and not Path(name).is_dir() else name


def _snakemake(flags: list[str]) -> None:
    from snakemake.cli import main

    try:
        with _own_temporary_files(), passed_on(), redirect_stderr(_WithoutRemarks()):
            main(flags)
    except (SystemExit, KeyboardInterrupt) as ending:
        if isinstance(ending, KeyboardInterrupt) or was_stopped():
            raise Interrupted(RESUME) from None
        if ending.code:
            raise


@contextmanager
def _own_temporary_files() -> Iterator[None]:
    """Put Snakemake's in a folder that a later run can clear."""
    with scratch_folder() as folder:
        usual, tempfile.tempdir = tempfile.tempdir, str(folder)
        try:
            yield
        finally:
            tempfile.tempdir = usual


class _WithoutRemarks(TextIOBase):
    """Standard error, less what Snakemake prints outside its log: its profile, and a page of usage."""

    _last = ""

    def write(self, text: str) -> int:
        last, self._last = self._last, text
        if was_stopped():
            return len(text)
        if last.startswith("usage: "):
            cause = text.rpartition(": error: ")[2].strip()
            print(f"mathaudit: {cause}. `snakemake --help` lists the flags of a build.", file=sys.__stderr__)
        elif not (text.startswith(("Using ", "usage: ")) or last.startswith("Using ")):
            print(text, end="", file=sys.__stderr__, flush=True)
        return len(text)


def check_arguments(arguments: Sequence[str], config: Mapping[str, Any], path: Path) -> None:
    """Catch the slips of which Snakemake could not say what was meant."""
    for flag, value in pairwise(arguments):
        if flag in _OVERRIDES and "=" not in value:
            raise BadInput(f"{flag} takes KEY=VALUE. To name a config: --configfile {shlex.quote(value)}")
    # After a flag, only Snakemake can tell a target from the flag's value.
    for target in takewhile(lambda word: not word.startswith("-"), arguments):
        if target.endswith((".yaml", ".yml")) or target in CONFIGS:
            raise BadInput(f"To name a config: mathaudit run --configfile {shlex.quote(target)}")
        if target in PARTS:
            if not any(word.startswith(_OVERRIDES) for word in arguments):
                _check_part(target, config, path)
        elif _is_users_data(Path(target)):
            raise BadInput(f"{target}: is not a target. To audit it: mathaudit audit {shlex.quote(target)}")
        elif target.isalpha() and (near := get_close_matches(target.lower(), PARTS, n=1, cutoff=0.7)):
            raise BadInput(f"No rule to produce {target}. The nearest part is `{near[0]}`.")


def _is_users_data(path: Path) -> bool:
    """A target is a rule's name, or a file under `results/`."""
    if path.is_dir():
        return str(path) not in ("all", "report", "manifest")
    return path.is_file() and "results" not in path.parts


def _check_part(part: str, config: Mapping[str, Any], path: Path) -> None:
    """A config that amends another has the parts that it does not drop, since the bundled ones have all."""
    amends = config.get("extends", "sources" not in config)
    if config.get(part, amends) in (None, False) and not (part == "robustness" and config.get("models")):
        raise BadInput(
            f"{path}: has no `{part}` section to build. `mathaudit init` writes an example of each."
        )
