"""Options that mean the same in every command."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path, allow_dash=True)

row_format = click.option(
    "--format", "row_format", type=click.Choice(["table", "jsonl", "csv"]), default="table", show_default=True
)
output = click.option("--output", type=PATH, help="Write to this file, not to standard output.")
question_column = click.option(
    "--question-column", metavar="NAME", help="By default `question`, if there is such a column."
)
answer_column = click.option("--answer-column", default="answer", show_default=True, metavar="NAME")
jobs = click.option("--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="By default, one a core.")


def _image(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".svg", ".png"):
        raise click.BadParameter("the name must end in .svg or .png")
    return path


plot = click.option(
    "--plot",
    type=click.Path(path_type=Path, dir_okay=False),
    callback=_image,
    help="Also draw the result, as .svg or .png.",
)
models = click.option(
    "--models",
    type=PATH,
    help="A table of `model` with any of `family`, `cutoff`, `shots`, `trained_on_train`.",
)
