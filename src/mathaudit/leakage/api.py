"""`mathaudit.scan` and `mathaudit scan`: the matches, their summary, and the clean copy and items."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from mathaudit.errors import BadInput
from mathaudit.io.escape import terminal_text
from mathaudit.io.files import AnyPath, refuse_clashes
from mathaudit.io.write import byte_writer, write_rows
from mathaudit.leakage.against import Against, ColumnNames, problems_in, sources_of
from mathaudit.leakage.benchmark import (
    Match,
    SplitName,
    Summary,
    as_confidence,
    counted_hits,
    is_counted,
    is_train,
    split_names,
)
from mathaudit.leakage.clean_copy import CleanCopy
from mathaudit.leakage.corpus import Columns, CorpusFile, corpus_files
from mathaudit.leakage.matcher.hits import THRESHOLD, Confidence, Problem
from mathaudit.leakage.scan import CorpusScan, Located, Request
from mathaudit.text.phrases import counted

MAX_WARNINGS = 20
TABLE_COLUMNS = (
    *("doc", "item", "kind", "confidence", "score", "benchmark", "split", "ngram_13", "ngram_8"),
    *("file", "row", "start", "end", "evidence"),
)
_ITEM_FORMATS = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_STANDARD_OUTPUT = Path("-")


class Scan(NamedTuple):
    """What a scan found, and its counts."""

    matches: list[Match]
    summary: Summary
    warnings: list[str]
    """Each row that could not be read and each file that was passed over, with its place and cause."""


def scan(
    corpus: AnyPath | Sequence[AnyPath],
    against: Against,
    *,
    threshold: float = THRESHOLD,
    related: bool = False,
    embedding_model: str | None = None,
    text_column: str | Sequence[str] = (),
    solution_column: str | None = None,
    question_column: ColumnNames = None,
    answer_column: str | Mapping[str, str] | None = None,
    jobs: int | None = 1,
    confidence: str = "likely",
) -> Scan:
    """Find benchmarks' problems in files, folders or globs.

    `against` is a file, a list of files, files by split or by benchmark, or `{benchmark: {split: file}}`.
    `question_column` and `answer_column` may be given by benchmark. With `confidence="sure"`, a likely
    match is still listed, but is no `leak` and is left out of the summary's documents and items.
    With `jobs` other than 1 (None is one a core), call it under `if __name__ == "__main__":`.
    Raises BadInput for a file that cannot be used.
    """
    files = corpus_files([corpus] if isinstance(corpus, str | os.PathLike) else corpus)
    problems = problems_in(sources_of(against), question_column, answer_column)
    columns = Columns((text_column,) if isinstance(text_column, str) else tuple(text_column), solution_column)
    warnings: list[str] = []
    request = Request(columns, threshold, related, embedding_model, jobs, as_confidence(confidence))
    running = CorpusScan(files, problems, request, warnings.append)
    matches = [located.match for located in running.located() if located.match]
    return Scan(matches, running.summary, warnings)


def scan_files(
    files: Sequence[CorpusFile],
    problems: Sequence[Problem],
    request: Request,
    *,
    row_format: str,
    output: Path | None,
    clean_copy: Path | None,
    drop_train: bool,
    clean_items: Path | None,
    warnings: Path | None,
) -> Summary:
    tests = [name for name in split_names(problems).values() if not is_train(name.split)]
    listed = _listed_splits(clean_items, tests) if clean_items else []
    copy = CleanCopy(clean_copy, files) if clean_copy else None
    drop_train = drop_train or not tests
    on_screen = output in (None, _STANDARD_OUTPUT) and sys.stdout.isatty() and row_format != "table"
    hidden = on_screen or not sys.stderr.isatty()
    with (
        tqdm(unit=" characters", unit_scale=True, leave=False, disable=hidden) as progress,
        _warnings(warnings) as warn,
    ):
        scan = CorpusScan(files, problems, request, warn, progress.update)
        with closing(scan.located()) as located:
            matches = _matches(located, copy, drop_train, request.confidence)
            if row_format == "table":
                write_rows(map(_table_row, matches), TABLE_COLUMNS, row_format, output)
            else:
                write_rows(map(Match._asdict, matches), Match._fields, row_format, output)
    _say(scan.summary.text())
    if clean_items:
        _write_clean_items(clean_items, listed, scan.summary)
    if copy:
        copy.write(scan.scanned)
        left_out = "the hits on any split" if drop_train else "the test leaks"
        if scan.summary.unread:
            left_out += " or the unread rows"
        counts = counted_hits(request.confidence)
        _say(f"\nCopied the corpus to {clean_copy}, without {left_out}. Counts {counts}.")
    return scan.summary


def check_outputs(inputs: Iterable[Path], outputs: Sequence[Path | None], folder: Path | None) -> None:
    refuse_clashes(inputs, outputs)
    for path in filter(None, outputs):
        if folder and path.resolve().is_relative_to(folder.resolve()):
            raise BadInput(f"{path}: is inside the folder of --clean-copy; write it elsewhere")


def _listed_splits(path: Path, tests: list[SplitName]) -> list[SplitName]:
    """One split of each benchmark, since a log's items are numbered within one."""
    if path.suffix.lower() not in _ITEM_FORMATS:
        raise BadInput(f"{path}: --clean-items writes CSV or JSON lines; name a .csv or .jsonl file")
    listed = [name for name in tests if name.split == "test" or (name.benchmark, "test") not in tests]
    if not listed or len({name.benchmark for name in listed}) < len(listed):
        raise BadInput(
            "--clean-items lists one test split of each benchmark; name it, as in --against test=FILE"
        )
    return listed


def _write_clean_items(path: Path, listed: list[SplitName], summary: Summary) -> None:
    items = {name: summary.clean_items(name.split, name.benchmark) for name in listed}
    columns = ("item", "split", "benchmark") if len(listed) > 1 else ("item", "split")
    rows = (
        dict(zip(columns, (item, name.split, name.benchmark), strict=False))
        for name in listed
        for item in items[name]
    )
    write_rows(rows, columns, _ITEM_FORMATS[path.suffix.lower()], path)
    counts = (
        f"{counted(len(items[name]), 'clean item')} of {name if len(listed) > 1 else name.split}"
        for name in listed
    )
    _say(f"\nListed {terminal_text(', '.join(counts))} in {path}. Counts {counted_hits(summary.confidence)}.")


def _matches(
    located: Iterable[Located], copy: CleanCopy | None, drop_train: bool, least: Confidence
) -> Iterator[Match]:
    for file, extent, match, _ in located:
        if copy and (match is None or match.leak or (drop_train and is_counted(match, least))):
            copy.dropped[file].add(extent)
        if match:
            yield match


def _table_row(match: Match) -> dict[str, object]:
    agreements = ["same answer"] * bool(match.same_answer) + ["same operations"] * bool(match.same_operations)
    evidence = " ".join(match.shared_words[:4]), " ".join(match.shared_numbers[:6]), *agreements
    return {**match._asdict(), "score": f"{match.score:.2f}", "evidence": "; ".join(filter(None, evidence))}


@contextmanager
def _warnings(log: Path | None) -> Iterator[Callable[[str], None]]:
    """The first few go to the screen, and all to the log."""
    numbers = count(1)
    with byte_writer(log) if log else nullcontext() as write:

        def warn(message: str) -> None:
            message = terminal_text(message)
            if write:
                write(f"{message}\n".encode())
            if (number := next(numbers)) <= MAX_WARNINGS:
                _say(f"mathaudit: warning: {message}")
            elif number == MAX_WARNINGS + 1:
                _say("mathaudit: further warnings are only counted; --warnings FILE lists them all")

        yield warn


def _say(text: str) -> None:
    tqdm.write(text, file=sys.stderr)
