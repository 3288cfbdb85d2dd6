"""The commands on training corpora."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mathaudit.cli import options
from mathaudit.cli.options import HUB_FORM, hub_options, pinned_copy
from mathaudit.errors import BadInput, CheckFailed
from mathaudit.leakage.matcher.hits import EMBEDDING_MODEL, THRESHOLD, Confidence

if TYPE_CHECKING:
    from mathaudit.leakage.corpus import CorpusFile
    from mathaudit.leakage.matcher.hits import Problem


def against_option(*, required: bool) -> Callable[[Any], Any]:
    return click.option(
        "--against",
        multiple=True,
        metavar="[NAME=]FILE",
        required=required,
        help="A benchmark; repeat it for more. NAME is a split, a benchmark or BENCHMARK/SPLIT, by default "
        "read from the path. A split called train counts as task contamination, not as a leak.",
    )


def confidence_option(text: str) -> Callable[[Any], Any]:
    return click.option(
        "--confidence",
        type=click.Choice([level.value for level in Confidence]),
        default=Confidence.LIKELY.value,
        show_default=True,
        help=text,
    )


threshold_option = click.option(
    "--threshold",
    type=click.FloatRange(0, 1, min_open=True),
    default=THRESHOLD,
    show_default=True,
    metavar="SCORE",
    help="The least score of a hit.",
)
question_column_option = click.option(
    "--question-column",
    multiple=True,
    metavar="[BENCHMARK=]NAME",
    help="The benchmarks' questions; repeat it to join columns. By default `question` or `problem`.",
)
answer_column_option = click.option(
    "--answer-column",
    multiple=True,
    metavar="[BENCHMARK=]NAME",
    help="The benchmarks' solutions. By default `solution` or `answer`.",
)


def read_benchmarks(
    against: Sequence[str], question_column: Sequence[str], answer_column: Sequence[str]
) -> "tuple[list[Path], list[Problem]]":
    """The files that the three options above name, and their problems."""
    from mathaudit.io.columns import column_advice
    from mathaudit.leakage.against import columns_in, problems_in, sources_in

    sources = sources_in(against)
    with column_advice({"question": "--question-column"}):
        columns = columns_in(question_column, sources), columns_in(answer_column, sources)
        return [source.file for source in sources], problems_in(sources, *columns)


@click.command()
@click.argument("corpus", metavar="CORPUS...", nargs=-1, required=True)
@against_option(required=True)
@click.option("--related", is_flag=True, help="Also list the same story with other mathematics.")
@threshold_option
@confidence_option(
    "The least confidence that counts in the summary, --clean-copy, --clean-items and --strict."
)
@click.option(
    "--embeddings", is_flag=True, help="Also use a sentence-embedding model. Needs mathaudit[embeddings]."
)
@click.option("--embedding-model", metavar="NAME", help="As --embeddings, with this Hub model or folder.")
@click.option(
    "--text-column",
    multiple=True,
    metavar="NAME",
    help="The corpus's text. By default `text`, `question`, `messages` and the like. Repeat it to join.",
)
@click.option(
    "--solution-column", metavar="NAME", help="The corpus's solutions. By default `solution` or `answer`."
)
@question_column_option
@answer_column_option
@options.row_format
@options.output
@click.option(
    "--clean-copy", type=click.Path(path_type=Path), metavar="DIR", help="Copy the corpus without its leaks."
)
@click.option("--drop-train", is_flag=True, help="Leave hits on train out of the clean copy too.")
@click.option(
    "--clean-items",
    type=options.PATH,
    metavar="FILE",
    help="List the test items that did not leak, as .csv or .jsonl, for `grade --items`.",
)
@click.option(
    "--warnings", type=options.PATH, metavar="FILE", help="List every row and file that was not read."
)
@click.option(
    "--strict", is_flag=True, help="Exit with status 1 if a test item leaked or a row was not read."
)
@options.jobs
@hub_options
def scan(corpus: tuple[str, ...], against: tuple[str, ...], strict: bool, **choices: Any) -> None:
    """Find benchmarks' problems in CORPUS: copied, renamed, reworded or translated.

    CORPUS is JSONL, JSON, CSV, TSV or text (also as .gz, .bz2, .xz or .zst), Parquet, .xlsx, a folder,
    a glob, `-` for standard input, or hf://datasets/OWNER/NAME@REVISION. Each hit is a row; a summary goes to
    standard error.

    \b
    Examples:
      mathaudit scan chats.jsonl --against test.jsonl
      mathaudit scan 'shards/*.parquet' --against test.jsonl --against train.jsonl
      mathaudit scan data/ --against gsm8k/test.jsonl --against math500/test.jsonl
      mathaudit scan data/ --against test.jsonl --format jsonl --output hits.jsonl
      mathaudit scan data/ --against test.jsonl --clean-copy clean --clean-items unseen.csv
    """
    from mathaudit.leakage.api import check_outputs, scan_files
    from mathaudit.leakage.benchmark import counted_hits
    from mathaudit.leakage.corpus import Columns
    from mathaudit.leakage.scan import Request

    take = choices.pop
    if choices["drop_train"] and not choices["clean_copy"]:
        raise BadInput("--drop-train serves only --clean-copy; give both")
    usual_model = EMBEDDING_MODEL if take("embeddings") else None
    columns = Columns(take("text_column"), take("solution_column"))
    model = take("embedding_model") or usual_model
    request = Request(
        columns, take("threshold"), take("related"), model, take("jobs"), Confidence(take("confidence"))
    )
    benchmarks, problems = read_benchmarks(against, take("question_column"), take("answer_column"))
    with ExitStack() as stack:
        files = corpus_in(stack, corpus, take("hub_config"), take("split"), take("sha256"))
        outputs = choices["output"] or Path("-"), choices["clean_items"], choices["warnings"]
        check_outputs([*benchmarks, *(file.path for file in files)], outputs, choices["clean_copy"])
        summary = scan_files(files, problems, request, **choices)
    if strict and (summary.leaked_items or summary.unread):
        raise CheckFailed(
            f"test items leaked: {summary.leaked_items:,}; rows not read: {summary.unread:,}; "
            f"counts {counted_hits(summary.confidence)}"
        )


def corpus_in(stack: ExitStack, corpus: Sequence[str], *pin: str | None) -> "list[CorpusFile]":
    from mathaudit.leakage.corpus import corpus_files

    if not any(pin) and not any(argument.startswith("hf://") for argument in corpus):
        return corpus_files(corpus)
    if len(corpus) > 1:
        raise BadInput(f"name a pinned file, or a Hub dataset ({HUB_FORM}), on its own")
    files = corpus_files([stack.enter_context(pinned_copy(corpus[0], *pin))])
    return [file._replace(name=corpus[0]) for file in files]
