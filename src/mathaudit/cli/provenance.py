"""The commands that say where a figure came from."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mathaudit.bundle import require_workflow
from mathaudit.cli import options
from mathaudit.errors import BadInput, CheckFailed

if TYPE_CHECKING:
    from mathaudit.provenance.item_changes import Difference
    from mathaudit.provenance.trace import ItemRows


@click.command()
@click.argument("folder", metavar="[DIR]", type=options.PATH, default=options.RESULTS)
@click.option(
    "--rebuild", is_flag=True, help="Also build it again from its pins, in a scratch folder, and compare."
)
@options.row_format
@options.output
def verify(folder: Path, rebuild: bool, row_format: str, output: Path | None) -> None:
    """Re-hash an audit, and name each changed, missing or unexpected file.

    DIR is an audit's folder, or a folder of audits; by default, results/. To mend an audit, delete the
    changed and unexpected files, and build it again.

    \b
    Examples:
      mathaudit verify results
      mathaudit verify copy-of-gsm8k --rebuild
    """
    from mathaudit.io.write import write_rows
    from mathaudit.provenance.history import version_of
    from mathaudit.provenance.layout import MANIFEST
    from mathaudit.provenance.manifest import audits_in
    from mathaudit.provenance.verify import Fault, faults_of, shard_faults

    if rebuild:
        require_workflow()
        from mathaudit.workflow.rebuild import rebuild_faults

    audits = audits_in(folder)
    faults = []
    for other in [] if folder in audits or folder.is_file() else sorted(set(folder.iterdir()) - set(audits)):
        if other.is_dir():
            click.echo(f"{other}: not checked, since it is not a built audit", err=True)
        else:
            faults.append(Fault("unexpected", other))
    for audit in audits:
        found = [*faults_of(audit), *shard_faults(audit)]
        if rebuild and (audit / MANIFEST).is_file():
            click.echo(f"{audit}: rebuilding from its pins", err=True)
            try:
                found += rebuild_faults(audit)
            except CheckFailed as error:
                if not found:
                    raise
                click.echo(error, err=True)
        if not found:
            checks = "matches its manifest" + " and its rebuild" * rebuild
            click.echo(f"{audit}: version {version_of(audit)} {checks}", err=True)
        faults += {fault[:2]: fault for fault in found}.values()
    if faults or row_format != "table" or output:
        write_rows((fault._asdict() for fault in faults), Fault._fields, row_format, output)
    if faults:
        raise CheckFailed(f"files that failed the check: {len(faults):,}")


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--item", metavar="[SPLIT:]N", help="Follow this item from its raw row, counting from 0.")
@click.option("--split", metavar="NAME", help="The item's split. By default, each that has such an item.")
@options.row_format
@options.output
def trace(file: Path, item: str | None, split: str | None, row_format: str, output: Path | None) -> None:
    """Show where FILE, an artifact of an audit, came from.

    \b
    Examples:
      mathaudit trace results/gsm8k/tables/wrong_steps.csv
      mathaudit trace results/gsm8k/tables/findings.csv --item train:4796
    """
    from mathaudit.io.write import byte_writer, write_rows
    from mathaudit.provenance.manifest import Artifact
    from mathaudit.provenance.trace import ItemRows, Lineage, follow_item

    lineage = Lineage(file)
    if item is None:
        if split:
            raise BadInput("--split goes with --item")
        lines, rows, columns = (
            lineage.tree(),
            lineage.records(),
            ["artifact", "input_of", *Artifact.model_fields],
        )
    else:
        if not (named := re.fullmatch(r"(?:([\w-]+)[:/ ])?([0-9]{1,18})", item)):
            raise BadInput(f"--item must be a number, or a split and a number as in test:5, not {item!r}")
        found = list(follow_item(lineage, int(named[2]), named[1] or split))
        lines, rows, columns = (
            _item_lines(found),
            (entry._asdict() for entry in found),
            list(ItemRows._fields),
        )
    if row_format == "table":
        text = "".join(f"{line}\n" for line in lines)
        with byte_writer(output or Path("-")) as write:
            write(text.encode())
    else:
        write_rows(rows, columns, row_format, output)


def _item_lines(found: Iterable["ItemRows"]) -> Iterator[str]:
    from mathaudit.io.escape import terminal_text

    split = None
    for entry in found:
        if entry.split != split:
            yield "\n" * bool(split) + terminal_text(f"{entry.split} item {entry.item}")
            split = entry.split
        yield "\n" + terminal_text(entry.artifact + (f" ({entry.note})" if entry.note else ""))
        for row in entry.rows:
            cells = [f"{name}: {terminal_text(value)}" for name, value in row.items() if value is not None]
            is_long = sum(map(len, cells)) > 200
            yield from (f"  {terminal_text(line)}" for line in (cells if is_long else [", ".join(cells)]))


@click.command()
@click.argument("first", metavar="[A]", type=options.PATH, default=options.RESULTS)
@click.argument("second", metavar="[B]", type=options.PATH, required=False)
@options.question_column
@options.answer_column
@options.row_format
@options.output
def diff(first: Path, second: Path | None, row_format: str, output: Path | None, **columns: Any) -> None:
    """Say which pins, code, tables and items changed from A to B.

    Each is an audit's folder, or a version that `mathaudit history` lists. One audit, by default the one in
    results/, is compared with its last version. A and B may also be two files of a benchmark, as `steps`
    reads them. Items are paired by content, so a row that only moved is no change.

    \b
    Examples:
      mathaudit diff results/gsm8k
      mathaudit diff 0a1b2c3d4e5f results/gsm8k
      mathaudit diff old.jsonl new.jsonl
    """
    from mathaudit.io.columns import column_advice
    from mathaudit.io.files import refuse_clashes
    from mathaudit.io.write import write_rows
    from mathaudit.keys.file_changes import file_changes
    from mathaudit.provenance.item_changes import Difference

    if of_files := any(map(_is_benchmark, filter(None, (first, second)))):
        if not second or first.is_dir() or second.is_dir():
            raise BadInput("name two files of a benchmark, or else audits")
        refuse_clashes([first, second], [output])
        with column_advice({"question": "--question-column", "answer": "--answer-column"}):
            found = file_changes(first, second, **columns)
    else:
        found = _audit_differences(first, second)
    first_found = next(found, None)
    if first_found is None:
        click.echo("No item differs." if of_files else "No pin, code, table or class differs.", err=True)
    if first_found or row_format != "table" or output:
        rows = (difference._asdict() for difference in chain([first_found] if first_found else [], found))
        if row_format == "table":
            write_rows(map(_with_short_hashes, rows), Difference._fields[:4], row_format, output)
        else:
            write_rows(rows, Difference._fields, row_format, output)


def _is_benchmark(path: Path) -> bool:
    from mathaudit.io.formats import is_pipe
    from mathaudit.io.rows import is_table
    from mathaudit.provenance.layout import MANIFEST

    return path.name != MANIFEST and not path.is_dir() and (is_table(path) or is_pipe(path))


def _audit_differences(first: Path, second: Path | None) -> Iterator["Difference"]:
    from mathaudit.provenance.differences import differences
    from mathaudit.provenance.history import read_runs, version_of
    from mathaudit.provenance.layout import HISTORY
    from mathaudit.provenance.manifest import find_version

    later = find_version(second or first)
    if second:
        return differences(find_version(first), later)
    if versions := [run.version for run in read_runs(later) if run.version != version_of(later)]:
        return differences(later / HISTORY / versions[-1], later)
    raise BadInput(f"{later}: has no earlier version to compare with; name a second audit")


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
    from mathaudit.io.write import write_rows
    from mathaudit.provenance.history import read_runs
    from mathaudit.provenance.layout import HISTORY
    from mathaudit.provenance.manifest import find_audit

    audit = find_audit(folder)
    rows = [{**run.model_dump(), "kept_in": audit / HISTORY / run.version} for run in read_runs(audit)]
    write_rows(rows, ["version", "finished", "host", "git_commit", "kept_in"], row_format, output)


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace an earlier crate at OUTPUT.")
def crate(folder: Path, output: Path, force: bool) -> None:
    """Export the audit in DIR as an RO-Crate: a folder, or a .zip.

    The audit must pass `mathaudit verify`, as will its copy in the crate's audit/ folder.

    \b
    Examples:
      mathaudit crate results/gsm8k gsm8k-crate.zip
      mathaudit crate results crate && mathaudit verify crate/audit
    """
    from mathaudit.provenance.crate import export_crate

    export_crate(folder, output, force=force)
    click.echo(f"Wrote {output}")
