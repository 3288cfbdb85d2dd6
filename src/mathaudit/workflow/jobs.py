"""Run one stage from its command line, then write its receipt and its log.

A stage is a function in a package's `stages.py`. Its parameters are its options: files by their paths,
text as it is, and anything else as JSON.
"""

import argparse
import inspect
import json
import os
import resource
import shlex
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from mathaudit.errors import AuditError, BadInput
from mathaudit.io.files import write_json
from mathaudit.io.parallel import collect_seldom
from mathaudit.io.signals import Interrupted, was_stopped
from mathaudit.provenance.code import code_of
from mathaudit.provenance.receipts import UNRECORDED, Data, Output, Outputs, Resources, issue, retire

BUILD_VARIABLE = "MATHAUDIT_BUILD"
REPLAY_VARIABLE = "MATHAUDIT_REPLAY"
"""Names a built audit's replies. A build then takes those, and runs no model."""

_INPUTS = Path, list[Path], Data
_OUTPUTS = Output, Outputs


RESUME = "Run the same command: finished jobs are kept."


def run_job(stage: str, words: Sequence[str]) -> int:
    """`stage` is as `keys.ingest`. Return the exit status."""
    started = time.monotonic()
    collect_seldom()
    command = shlex.join(["mathaudit", "stage", stage, *words])
    package, _, name = stage.partition(".")
    try:
        function = resolve_name(f"mathaudit.{package}.stages:{name}")
    except (ValueError, AttributeError, ModuleNotFoundError):
        raise BadInput(
            f"there is no stage {stage!r}; `mathaudit run -n -p` shows each job's command"
        ) from None
    except KeyboardInterrupt as error:  # Loading the libraries is most of a short job.
        if "--log" not in words[:-1]:
            raise
        return _log_failure(Path(words[words.index("--log") + 1]), error, command)
    arguments = vars(_parser_of(stage, function).parse_args(words))
    receipt, log = arguments.pop("receipt"), arguments.pop("log")
    try:
        _run(stage, function, arguments, receipt)
    except (Exception, KeyboardInterrupt) as error:
        return _log_failure(log, error, command)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    costs = {
        "seconds": round(time.monotonic() - started, 2),
        "cpu_seconds": round(time.process_time(), 2),
        "peak_mb": peak // (2**20 if sys.platform == "darwin" else 2**10),
    }
    write_json(log, costs)
    return 0


def _kinds_of(function: Callable[..., None]) -> dict[str, Any]:
    return {name: parameter.annotation for name, parameter in inspect.signature(function).parameters.items()}


def _parser_of(stage: str, function: Callable[..., None]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        f"mathaudit stage {stage}", description=function.__doc__, fromfile_prefix_chars="@"
    )
    for name, kind in {**_kinds_of(function), "receipt": Output, "log": Output}.items():
        is_many = kind in (list[Path], Data, Outputs, Resources)
        read: Any = Path if kind in (*_INPUTS, *_OUTPUTS, Resources) else str if kind is str else json.loads
        parser.add_argument(
            f"--{name.replace('_', '-')}", type=read, nargs="*" if is_many else None, required=True
        )
    return parser


def _run(stage: str, function: Callable[..., None], arguments: dict[str, Any], receipt: Path) -> None:
    inputs: Data = {}
    outputs: list[Path] = []
    resources: list[Path] = []
    parameters = {}
    for name, kind in _kinds_of(function).items():
        value = arguments[name]
        files = value if isinstance(value, list) else [value]
        if kind == Data:
            arguments[name] = {}
            for file in files:
                arguments[name].setdefault(file.parent.name, []).append(file)
            inputs |= arguments[name]
        elif kind in _OUTPUTS:
            outputs += files
        elif kind == Resources:
            resources += files
        elif kind in _INPUTS:
            inputs[name] = files
        elif UNRECORDED not in getattr(kind, "__metadata__", ()):
            parameters[name] = value
    try:
        retire(receipt.parents[2], outputs)
        function(**arguments)
        code = code_of(stage, resources)
        record = {"parameters": parameters, "code_sha256": code.sha256, "libraries": code.libraries}
        issue(receipt, record, inputs, outputs)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else str(error)
        place = error.filename or receipt.parents[2]
        raise AuditError(
            f"{place}: {cause}. Mend that and run the same command: finished jobs are kept."
        ) from error


def _log_failure(log: Path, error: BaseException, command: str) -> int:
    lines = "".join(traceback.format_exception(error)).splitlines()
    if isinstance(error, KeyboardInterrupt) or was_stopped():
        error = Interrupted(RESUME)
        lines = [str(error)]
    elif not isinstance(error, AuditError):
        said = f"{type(error).__name__}: {error}".splitlines()[0]
        error = AuditError(f"mathaudit has a fault: {said}\n  {log} has the command and its traceback.")
    try:
        write_json(
            log, {"failure": str(error), "status": error.exit_status, "command": command, "traceback": lines}
        )
    except OSError:  # The disk may be full.
        print(error, file=sys.stderr)
    else:
        # A build says it once, at its end.
        if not os.environ.get(BUILD_VARIABLE):
            print(*lines, sep="\n", file=sys.stderr)
    return error.exit_status
