"""The first and last acts of a build, in the process that leads it."""

import atexit
import fcntl
import json
import os
import shutil
import sys
import textwrap
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Any

from snakemake.settings.enums import Quietness

from mathaudit.errors import CheckFailed
from mathaudit.io.fetch import check_pin
from mathaudit.io.files import DRAFT_PREFIX
from mathaudit.provenance.layout import FINDINGS, REPORT, REPORT_PAGE, TABLES
from mathaudit.report.contents import PARTS
from mathaudit.workflow import runners
from mathaudit.workflow.job_log import failures_in
from mathaudit.workflow.plan import Plan

_WIDTH = 100


def begin(plan: Plan, workflow: Any) -> None:
    """Take the audit's lock, clear what an interrupted build left, and start the runners."""
    Path(plan.logs).mkdir(parents=True, exist_ok=True)
    # Unlike Snakemake's lock, this one ends with its process, even after a kill -9.
    lock = os.open(Path(plan.logs, "lock"), os.O_CREAT | os.O_RDWR, 0o666)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit(f"Another build is writing {plan.root}. Wait for it, or use another --directory.")
    for draft in [*Path(plan.root).rglob(f"{DRAFT_PREFIX}*"), *failures_in(plan.logs)]:
        shutil.rmtree(draft) if draft.is_dir() else draft.unlink(missing_ok=True)
    _check_edited_files(plan, workflow)
    # Snakemake skips its hook for failures when its own records cannot be written, as on a full disk.
    atexit.register(_announce_causes, str(Path(plan.logs).resolve()))
    if workflow.local_exec:
        runners.start()


def _check_edited_files(plan: Plan, workflow: Any) -> None:
    """Snakemake deletes a job's outputs first, and `raw/` may hold the last copy of the pinned bytes."""
    remade = {str(file) for job in workflow.dag.needrun_jobs() for file in job.output}
    try:
        for reference, pin in plan.pins.items():
            if plan.raw(reference) in remade and Path(plan.raw(reference)).exists():
                for file in plan.local_file(reference):
                    check_pin(pin, file, origin=str(file))
    except CheckFailed as error:
        _say_stopped([str(error)])
        sys.exit(error.exit_status)


def announce_success(plan: Plan, workflow: Any, opening: str = "") -> None:
    """Speak only of the files that this build made or found up to date: others may be stale."""
    if Quietness.ALL not in (workflow.output_settings.quiet or ()):
        current = {str(file) for job in workflow.dag.jobs for file in job.output if Path(file).exists()}
        print(opening, *_summary(plan, current), sep="\n")


def announce_up_to_date(plan: Plan, workflow: Any) -> None:
    announce_success(plan, workflow, "Nothing to do: all that was asked for is up to date.\n")


def exit_as_the_failed_job(plan: Plan) -> None:
    if failures := failures_in(plan.logs).values():
        sys.exit(max(failure["status"] for failure in failures))


def _announce_causes(logs: str) -> None:
    if failures := failures_in(logs).values():
        _say_stopped(dict.fromkeys(failure["failure"] for failure in failures))


def _say_stopped(causes: Iterable[str]) -> None:
    print("\nThe build stopped.", *causes, sep="\n", file=sys.stderr)


def _summary(plan: Plan, current: Container[str]) -> Iterator[str]:
    root = Path(plan.root)
    if str(root / FINDINGS) in current:
        for said in json.loads((root / FINDINGS).read_bytes())["findings"]:
            yield _answer(said["question"], said["finding"])
        report = REPORT_PAGE if str(root / REPORT_PAGE) in current else REPORT
        yield f"Report: {(root / report).resolve()}"
        return
    from mathaudit.io.rendering import Rendered  # loads Arrow

    closed = [done for done in plan.publications if all(file in current for file in done.files("parquet"))]
    for done in closed:
        part = PARTS[done.part]
        yield _answer(part.question, part.finding(Rendered(list(map(Path, done.files("parquet"))))))
    for done in closed:
        yield f"{len(done.tables)} tables of {done.part}: {(root / TABLES).resolve()}"
    if not closed:
        yield f"Results: {root.resolve()}"
    yield "The report was not part of this build. For it, run again with no target."


def _answer(question: str, finding: str) -> str:
    lines = textwrap.wrap(finding, _WIDTH, break_on_hyphens=False)
    return "\n  ".join([question, *lines]) + "\n"
