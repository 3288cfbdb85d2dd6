"""The last words of a build."""

import sys
from pathlib import Path

from mathaudit.pipeline.job import FAILURE
from mathaudit.provenance.layout import LOGS, REPORT


def forget_failures(root: str) -> None:
    for log in _failed_logs(root):
        log.unlink()


def announce_success(root: str) -> None:
    report = Path(root, REPORT)
    if report.exists():
        print(f"\nReport: {report.resolve()}", file=sys.stderr)


def announce_failure(root: str) -> None:
    """Repeat the cause, which Snakemake's own account of a failed job pushes off the screen."""
    causes = {log.read_text(encoding="utf-8").removeprefix(FAILURE): None for log in _failed_logs(root)}
    if causes:
        print("\nThe build stopped.\n" + "".join(causes), end="", file=sys.stderr)


def _failed_logs(root: str) -> list[Path]:
    logs = sorted(Path(root, LOGS).glob("*/*.log"))
    return [log for log in logs if log.read_bytes().startswith(FAILURE.encode())]
