from itertools import chain
from pathlib import Path
from typing import Any

import click

from mathaudit.cli import options
from mathaudit.errors import BadInput


@click.command()
@click.argument("first", metavar="[A]", type=options.PATH, default=options.RESULTS)
@click.argument("second", metavar="[B]", type=options.PATH, required=False)
@options.row_format
@options.output
def diff(first: Path, second: Path | None, row_format: str, output: Path | None) -> None:
    """Say which pins, code, tables and item classes changed from A to B.

    Each is an audit's folder, or a version that `mathaudit history` lists. One audit, by default the one in
    results/, is compared with its last version.

    \b
    Examples:
      mathaudit diff results/gsm8k
      mathaudit diff 0a1b2c3d4e5f results/gsm8k
    """
    from mathaudit.provenance.audit_folder import find_version
    from mathaudit.provenance.differences import Difference, differences
    from mathaudit.provenance.history import version_of
    from mathaudit.provenance.layout import HISTORY
    from mathaudit.provenance.run_record import read_runs
    from mathaudit.rows.write import write_rows

    later = find_version(second or first)
    if second:
        earlier = find_version(first)
    elif versions := [run.version for run in read_runs(later) if run.version != version_of(later)]:
        earlier = later / HISTORY / versions[-1]
    else:
        raise BadInput(f"{later}: has no earlier version to compare with; name a second audit")
    found = differences(earlier, later)
    opening = next(found, None)
    if opening is None:
        click.echo("No pin, code, table or class differs.", err=True)
    if opening or row_format != "table" or output:
        rows = (difference._asdict() for difference in chain([opening] if opening else [], found))
        if row_format == "table":
            write_rows(map(_with_short_hashes, rows), Difference._fields[:4], row_format, output)
        else:
            write_rows(rows, Difference._fields, row_format, output)


def _with_short_hashes(row: dict[str, Any]) -> dict[str, Any]:
    is_hash = row["kind"] == "pin" and row["name"].endswith(" sha256")
    return row | {side: row[side][:12] for side in ("before", "after") if is_hash and row[side]}


@click.command()
@click.argument("folder", metavar="[DIR]", type=options.PATH, default=options.RESULTS)
@options.row_format
@options.output
def history(folder: Path, row_format: str, output: Path | None) -> None:
    """List an audit's builds, and where each one's tables are kept.

    DIR is an audit's folder; by default, the one in results/.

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
