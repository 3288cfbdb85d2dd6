from itertools import chain
from pathlib import Path

import click

from mathaudit.cli import options
from mathaudit.errors import BadInput


@click.command()
@click.argument("first", metavar="A", type=options.PATH)
@click.argument("second", metavar="[B]", type=options.PATH, required=False)
@options.row_format
@options.output
def diff(first: Path, second: Path | None, row_format: str, output: Path | None) -> None:
    """Say which pins, code, tables and item classes changed from A to B.

    Each is an audit's folder, or a version in its history/. One audit is compared with its last version.

    \b
    Examples:
      mathaudit diff results/gsm8k
      mathaudit diff results/gsm8k/history/0a1b2c3d4e5f results/gsm8k
    """
    from mathaudit.provenance.audit_folder import find_audit
    from mathaudit.provenance.differences import Difference, differences
    from mathaudit.provenance.history import version_of
    from mathaudit.provenance.layout import HISTORY
    from mathaudit.provenance.run_record import read_runs
    from mathaudit.rows.write import write_rows

    later = find_audit(second or first)
    if second:
        earlier = find_audit(first)
    elif versions := [run.version for run in read_runs(later) if run.version != version_of(later)]:
        earlier = later / HISTORY / versions[-1]
    else:
        raise BadInput(f"{later}: has no earlier version; name two audits")
    found = differences(earlier, later)
    opening = next(found, None)
    if opening is None:
        click.echo("No pin, code, table or class differs.", err=True)
    if opening or row_format != "table" or output:
        rows = (difference._asdict() for difference in chain([opening] if opening else [], found))
        write_rows(rows, Difference._fields[: 4 if row_format == "table" else None], row_format, output)


@click.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@options.row_format
@options.output
def history(folder: Path, row_format: str, output: Path | None) -> None:
    """List an audit's builds, and where each one's tables are kept.

    \b
    Example:
      mathaudit history results/gsm8k
    """
    from mathaudit.provenance.audit_folder import find_audit
    from mathaudit.provenance.layout import HISTORY
    from mathaudit.provenance.run_record import read_runs
    from mathaudit.rows.write import write_rows

    audit = find_audit(folder)
    rows = [{**run.model_dump(), "kept_in": audit / HISTORY / run.version} for run in read_runs(audit)]
    write_rows(rows, ["version", "finished", "host", "git_commit", "kept_in"], row_format, output)
