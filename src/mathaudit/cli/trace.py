import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mathaudit.cli import options
from mathaudit.errors import BadInput

if TYPE_CHECKING:
    from mathaudit.provenance.journey import Stop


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
    from mathaudit.provenance.audit_folder import Artifact
    from mathaudit.provenance.lineage import Lineage
    from mathaudit.rows.write import byte_writer, write_rows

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
        from mathaudit.provenance.journey import Stop, journey

        if not (named := re.fullmatch(r"(?:([\w-]+)[:/ ])?([0-9]{1,18})", item)):
            raise BadInput(f"--item must be a number, or a split and a number as in test:5, not {item!r}")
        stops = list(journey(lineage, int(named[2]), named[1] or split))
        lines, rows, columns = _told(stops), (stop._asdict() for stop in stops), list(Stop._fields)
    if row_format == "table":
        text = "".join(f"{line}\n" for line in lines)
        with byte_writer(output or Path("-")) as write:
            write(text.encode())
    else:
        write_rows(rows, columns, row_format, output)


def _told(stops: Iterable["Stop"]) -> Iterator[str]:
    from mathaudit.rows.escape import terminal_text

    split = None
    for stop in stops:
        if stop.split != split:
            yield "\n" * bool(split) + terminal_text(f"{stop.split} item {stop.item}")
            split = stop.split
        yield "\n" + terminal_text(stop.artifact + (f" ({stop.note})" if stop.note else ""))
        for row in stop.rows:
            cells = [f"{name}: {terminal_text(value)}" for name, value in row.items() if value is not None]
            is_long = sum(map(len, cells)) > 200
            yield from (f"  {terminal_text(line)}" for line in (cells if is_long else [", ".join(cells)]))
