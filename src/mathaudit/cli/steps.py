from pathlib import Path

import click

from mathaudit.cli import options


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--reader", type=click.Choice(["conservative"]), default="conservative", show_default=True)
@options.answer_column
@options.row_format
@options.output
def steps(file: Path, reader: str, answer_column: str, row_format: str, output: Path | None) -> None:
    """Check the arithmetic printed in each solution of FILE.

    \b
    Example:
      mathaudit steps train.jsonl --format jsonl --output checked.jsonl
    """
    from mathaudit.keys.check import check_solution
    from mathaudit.rows.read import read_rows
    from mathaudit.rows.write import write_rows

    checks = (
        (row.index, check_solution(row.text(answer_column))) for row in read_rows(file, [answer_column])
    )
    rows = (
        {
            "item": item,
            "class": check.item_class,
            "steps": [
                {
                    "kind": s.kind,
                    "text": s.text,
                    "verdict": s.verdict,
                    "exact": None if s.exact is None else str(s.exact),
                }
                for s in check.steps
            ],
            "findings": [],
        }
        for item, check in checks
    )
    write_rows(rows, ["item", "class", "steps", "findings"], row_format, output)
