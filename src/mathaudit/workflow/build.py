"""The first and last acts of a build, in the process that leads it."""

import atexit
import fcntl
import json
import os
import sys
import textwrap
import time
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, NoReturn

from mathaudit.errors import AuditError, BadInput, CheckFailed
from mathaudit.io.fetch import check_pin
from mathaudit.io.scratch import DRAFT_PREFIX, clear_leftovers, is_local, is_owned, own_name, remove
from mathaudit.io.signals import listen_again, was_stopped
from mathaudit.provenance.layout import FINDINGS, REPLIES, REPORT_PAGE, TABLES
from mathaudit.robustness.harness.kept import take_back
from mathaudit.workflow.jobs import BUILD_VARIABLE
from mathaudit.workflow.parts import PARTS
from mathaudit.workflow.plan import Plan

_WIDTH = 100
_ABANDONED_SECONDS = 7 * 24 * 3600


def begin(plan: Plan) -> None:
    """Take the audit's lock, and clear what an interrupted build left."""
    listen_again()  # On SIGTERM, Snakemake would let jobs run on for hours.
    try:
        _lock(plan)
        _clear_drafts(Path(plan.root))
        for log in failures_of(plan):
            log.unlink(missing_ok=True)
        _prepare(plan)
    except OSError as error:
        _refuse(BadInput(f"{Path(error.filename or plan.root).absolute()}: {error.strerror}"))
    os.environ[BUILD_VARIABLE] = plan.root
    # Snakemake skips its hook for failures when its own records cannot be written, as on a full disk.
    atexit.register(_announce_causes, plan)


def _lock(plan: Plan) -> None:
    """Unlike Snakemake's lock, this one ends with its process, even after a kill -9."""
    logs = Path(plan.logs).absolute()
    busy = f"Another build is writing {plan.root}. Wait for it, or use another --directory."
    logs.mkdir(parents=True, exist_ok=True)
    lock = os.open(logs / "lock", os.O_CREAT | os.O_RDWR, 0o666)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit(busy)
    except OSError:  # The file system has no locks: each build leaves its name, then looks for another's.
        (claim := logs / own_name("lock")).touch()
        atexit.register(remove, claim)
        clear_leftovers(logs)
        for other in set(logs.glob(f"{DRAFT_PREFIX}*-lock")) - {claim}:
            sys.exit(busy if is_local(other) else f"{busy} If it was killed on its machine, delete {other}")


def _clear_drafts(root: Path) -> None:
    """A job can outlive its build, here or on another node, so the lock does not prove a draft dead."""
    for draft in list(root.rglob(f"{DRAFT_PREFIX}*")):
        with suppress(FileNotFoundError):
            if is_local(draft):
                clear_leftovers(draft.parent)
            elif not is_owned(draft) or time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                remove(draft)


def _prepare(plan: Plan) -> None:
    for folder, _, _ in chain(os.walk(plan.root), os.walk(plan.logs)):
        if not os.access(folder, os.W_OK):
            _refuse(BadInput(f"{Path(folder).absolute()}: cannot be written"))
    Path(plan.root).mkdir(parents=True, exist_ok=True)
    for corpus in plan.sharded.values():
        corpus.save_list()
    _check_edited_files(plan)
    for copies in () if plan.replay else Path(plan.root, REPLIES).glob("*"):
        take_back(copies, plan.kept_replies / copies.name)


def _check_edited_files(plan: Plan) -> None:
    """Snakemake deletes a job's outputs first, and `raw/` may hold the last copy of the pinned bytes."""
    try:
        for reference, pin in plan.pins.items():
            raw, is_fetched = Path(plan.raw(reference)), Path(plan.fetch_receipt(pin)).exists()
            for file in plan.local_file(pin) if raw.exists() else ():
                if not is_fetched or file.stat().st_mtime > raw.stat().st_mtime:
                    check_pin(pin, file, origin=str(file))
    except CheckFailed as error:
        _refuse(error)


def _refuse(error: AuditError) -> NoReturn:
    _say_stopped([str(error)])
    sys.exit(error.exit_status)


def failures_of(plan: Plan) -> dict[Path, dict[str, Any]]:
    """The logs of the jobs that failed."""
    failures = {}
    for log in sorted((plan.workdir / plan.logs).glob("*/*.json")):
        with suppress(ValueError, FileNotFoundError):
            if "failure" in (content := json.loads(log.read_bytes())):
                failures[log] = content
    return failures


def exit_as_the_failed_job(plan: Plan) -> None:
    if failures := failures_of(plan).values():
        sys.exit(max(failure["status"] for failure in failures))


def _announce_causes(plan: Plan) -> None:
    if not was_stopped() and (failures := failures_of(plan).values()):
        _say_stopped(dict.fromkeys(failure["failure"] for failure in failures))


def _say_stopped(causes: Iterable[str]) -> None:
    print("\nThe build stopped.", *causes, sep="\n", file=sys.stderr)


def summary_of(plan: Plan, targets: Container[str]) -> Iterator[str]:
    """Each finding that is up to date. If `targets` names parts, only theirs."""

    def is_built(files: Iterable[str]) -> bool:
        return all((plan.workdir / file).exists() for file in files)

    root, named = (plan.workdir / plan.root).resolve(), [part for part in plan.parts if part in targets]
    if not named and is_built(plan.files()):
        written = json.loads((root / FINDINGS).read_bytes())
        findings = {said["part"]: said["finding"] for said in written["findings"]}
        for said in (said for said in written["concerns"] if said["part"] in findings):
            heading = ": ".join(filter(None, [f"{said['question']} {said['level'].upper()}", said["size"]]))
            yield _answer(heading, findings[said["part"]])
        yield f"Report: {root / REPORT_PAGE}"
        return
    from mathaudit.report.document import AuditTables  # loads Arrow

    built = [part for part in named or plan.parts if is_built(plan.files(*plan.parts_behind(part)))]
    for part in built:
        files = (root / TABLES / f"{table.name}.parquet" for table in plan.tables(part))
        tables = AuditTables(files, plan.title, plan.credits())
        yield _answer(PARTS[part].question, PARTS[part].finding(tables))
    for part in built:
        yield f"{len(plan.tables(part))} tables of {part}: {root / TABLES}"
    if not built:
        yield f"Results: {root}"
    yield "The report was not part of this build. For it, run again with no target."


def _answer(question: str, finding: str) -> str:
    lines = textwrap.wrap(finding, _WIDTH, break_on_hyphens=False)
    return "\n  ".join([question, *lines]) + "\n"
