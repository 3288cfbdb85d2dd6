"""Options that mean the same in every command."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path, allow_dash=True)
USUAL_CONFIG = "audit.yaml"
RESULTS = "results"


def format_option(usual: str) -> Callable[[Any], Any]:
    def chosen(context: click.Context, option: click.Parameter, given: str | None) -> str:
        ending = Path(context.params.get("output") or "").suffix.lower()
        return given or {".csv": "csv", ".jsonl": "jsonl"}.get(ending, usual)

    return click.option(
        "--format",
        "row_format",
        type=click.Choice(["table", "jsonl", "csv"]),
        callback=chosen,
        help=f"By default {usual}, unless --output ends in .csv or .jsonl.",
    )


row_format = format_option("table")
# Eager, so that the format can follow its ending.
output = click.option(
    "--output", type=PATH, is_eager=True, help="Write to this file, not to standard output."
)
question_column = click.option(
    "--question-column", metavar="NAME", help="The problem's column. By default `question`, if it is there."
)
needed_question_column = click.option(
    "--question-column", default="question", show_default=True, metavar="NAME", help="The question's column."
)
answer_column = click.option(
    "--answer-column",
    default="answer",
    show_default=True,
    metavar="NAME",
    help="The worked solution's column.",
)
gold_column = click.option(
    "--gold-column", metavar="NAME", help="A plain table's right answers. By default `gold`."
)
response_column = click.option(
    "--response-column", metavar="NAME", help="A plain table's replies. By default `response`."
)
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="Worker processes. By default, one a core."
)


def _note_unused_config(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    if name is None and Path(USUAL_CONFIG).is_file():
        click.echo(f"mathaudit: using GSM8K's config. For yours, add --configfile {USUAL_CONFIG}", err=True)
    return name


configfile = click.option(
    "--configfile",
    metavar="FILE",
    callback=_note_unused_config,
    help="Your config, or `sample`. By default, the GSM8K audit.",
)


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
