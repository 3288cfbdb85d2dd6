import shlex
from pathlib import Path

import click

from mathaudit.cli import options


@click.command()
@click.argument("file", required=False, type=options.PATH)
@click.option(
    "--output",
    type=click.Path(path_type=Path),
    default=options.USUAL_CONFIG,
    show_default=True,
    help="The config to write.",
)
@click.option(
    "--question-column", metavar="NAME", help="The problem's column. By default, picked by its name."
)
@click.option(
    "--answer-column", metavar="NAME", help="The worked solution's column. By default, picked by its name."
)
@click.option("--force", is_flag=True, help="Replace the output if it exists.")
def init(
    file: Path | None, output: Path, question_column: str | None, answer_column: str | None, force: bool
) -> None:
    """Write a commented config for your dataset in FILE, or else a template.

    The config audits the answer keys. Its comments show how to add grading, leakage and robustness.

    \b
    Examples:
      mathaudit init data/train.jsonl
      mathaudit init made.parquet --answer-column response --output made.yaml
      mathaudit init
    """
    from mathaudit.pipeline.starter import write_starter

    starter = write_starter(output, file, question_column, answer_column, force=force)
    if file:
        question = repr(starter.question) if starter.question else "none found"
        click.echo(f"Wrote {output}, which pins {file} (rows: {starter.rows:,}).")
        click.echo(f"  Question column: {question} (--question-column names another)")
        click.echo(f"  Solution column: {starter.answer!r} (--answer-column names another)")
    else:
        click.echo(
            f"Wrote the template {output}. Put your rows in {starter.path}, or edit `folder` and `path`."
        )
    click.echo(f"Next: mathaudit run --configfile {shlex.quote(str(output))}")
