"""Options and arguments that mean the same in every command."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import click

from mathaudit.errors import BadInput, CheckFailed
from mathaudit.io.files import sha256_of
from mathaudit.io.scratch import scratch_folder

PATH = click.Path(path_type=Path, allow_dash=True)
USUAL_CONFIG = "audit.yaml"
RESULTS = "results"
LOG_COLUMNS = "gold_column", "response_column", "verdict_column", "id_column", "model_column"

# Eager, so that the format can follow its ending.
output = click.option(
    "--output", type=PATH, is_eager=True, help="Write to this file, not to standard output."
)
question_column = click.option(
    "--question-column",
    multiple=True,
    metavar="NAME",
    help="The question's column; repeat it to join several. By default `question`, after any `body`.",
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
reasoning_end = click.option(
    "--reasoning-end", metavar="TEXT", help="What ends hidden reasoning, if not a usual tag such as </think>."
)
require_reasoning_end = click.option(
    "--require-reasoning-end",
    is_flag=True,
    help="Count a reply that never ends its reasoning as cut off. For prompts that hold the opening tag.",
)
response_column = click.option(
    "--response-column", metavar="NAME", help="A plain table's replies. By default `response`."
)
verdict_column = click.option(
    "--verdict-column", metavar="NAME", help="A plain table's own verdicts. By default `correct`."
)
id_column = click.option(
    "--id-column", metavar="NAME", help="The items' ids, in a plain table or in --against. By default `id`."
)
model_column = click.option(
    "--model-column", metavar="NAME", help="A plain table's model names. By default `model`."
)
against = click.option(
    "--against", type=PATH, metavar="FILE", help="The benchmark's file, for OpenAI Batch output."
)
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="Worker processes. By default, one a core."
)

models = click.option(
    "--models",
    type=PATH,
    help="A table of `model` with any of `family`, `cutoff`, `shots`, `trained_on_train`.",
)

HUB_FORM = "hf://datasets/OWNER/NAME@REVISION"
_HUB_ADDRESS = re.compile(r"hf://datasets/(\w[\w.-]*/\w[\w.-]*)@(\w[\w.-]*)/?", re.ASCII)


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


def file_option(flag: str, text: str) -> Callable[[Any], Any]:
    return click.option(flag, type=PATH, metavar="FILE", help=text)


def seed(use: str) -> Callable[[Any], Any]:
    return click.option(
        "--seed", type=click.IntRange(min=0), default=0, show_default=True, metavar="N", help=use
    )


def _note_unused_config(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    if name is None and Path(USUAL_CONFIG).is_file():
        click.echo(f"mathaudit: using GSM8K's config. For yours, add --configfile {USUAL_CONFIG}", err=True)
    return name


configfile = click.option(
    "--configfile",
    metavar="FILE",
    callback=_note_unused_config,
    help="Your config, `math` or `sample`. By default, the GSM8K audit.",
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


def log_columns(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that name a plain table's columns."""
    for option in (model_column, id_column, verdict_column, response_column, gold_column):
        command = option(command)
    return command


def hub_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that `pinned_copy` takes."""
    for flag, metavar, text in (
        ("--sha256", "HASH", "Stop unless the file, or the Hub's rows, have this hash."),
        ("--split", "NAME", "The split of a Hub dataset."),
        ("--hub-config", "NAME", "The config of a Hub dataset that has several."),
    ):
        command = click.option(flag, metavar=metavar, help=text)(command)
    return command


def table_argument(command: Callable[..., None]) -> Callable[..., None]:
    """Add FILE and the options that pin it. The command gets `file`, a local path, while it runs."""

    @click.argument("file")
    @hub_options
    @wraps(command)
    def with_table(
        file: str, hub_config: str | None, split: str | None, sha256: str | None, **others: Any
    ) -> None:
        with pinned_copy(file, hub_config, split, sha256) as path:
            command(file=path, **others)

    return with_table


@contextmanager
def pinned_copy(file: str, config: str | None, split: str | None, sha256: str | None) -> Iterator[Path]:
    """The file itself, or a Hub dataset's rows in a temporary one."""
    if sha256 is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", sha256):
        raise BadInput("--sha256 must be 64 hexadecimal digits")
    with _local_copy(file, config, split) as path:
        if sha256:
            _check_pin(file, path, sha256.lower())
        elif path != Path(file):
            click.echo(f"mathaudit: to pin these rows, add --sha256 {sha256_of(path)}", err=True)
        yield path


@contextmanager
def _local_copy(file: str, config: str | None, split: str | None) -> Iterator[Path]:
    if not file.startswith("hf://"):
        if config or split:
            raise BadInput(f"--hub-config and --split are for a Hub dataset, named as {HUB_FORM}")
        yield Path(file)
        return
    if not (address := _HUB_ADDRESS.fullmatch(file)):
        raise BadInput(f"{file}: name a Hub dataset as {HUB_FORM}, best with a commit as its revision")
    if not split:
        raise BadInput(f"{file}: say which split to read, as in --split train")
    from mathaudit.io.download import export_rows
    from mathaudit.io.pins import Pin

    hub, revision = address.groups()
    pin = Pin(
        source=hub, file=split, path="rows.jsonl", hub=hub, revision=revision, config=config, split=split
    )
    with scratch_folder() as folder:
        path = Path(folder, pin.path)
        try:
            export_rows(pin, path)
        except ConnectionError as error:
            raise BadInput(f"{file}: cannot be fetched ({error})") from None
        try:
            yield path
        except BadInput as error:
            raise BadInput(str(error).replace(str(path), file)) from None


def _check_pin(file: str, path: Path, sha256: str) -> None:
    from mathaudit.io.formats import faults_of, is_pipe

    with faults_of(path):
        if is_pipe(path):
            raise BadInput("--sha256 needs a file, since a pipe can be read only once")
        found = sha256_of(path)
    if found != sha256:
        raise CheckFailed(
            f"{file} does not match its pin.\n  pinned SHA-256: {sha256}\n  found SHA-256:  {found}"
        )
