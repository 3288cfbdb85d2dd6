"""What the leakage rules of the workflow run."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from mathaudit.errors import BadInput
from mathaudit.io.escape import markdown_text, terminal_text
from mathaudit.io.expectations import pass_gate
from mathaudit.io.files import write_text
from mathaudit.io.parallel import batched
from mathaudit.io.rows import check_rows
from mathaudit.io.store import connect, footer_of, stream
from mathaudit.leakage.benchmark import LONG, METHODS, OURS, SHORT, Match, Summary, problems_of
from mathaudit.leakage.corpus import Columns, corpus_files, pieces_of
from mathaudit.leakage.expectations import SUITES
from mathaudit.leakage.matcher.hits import Document, Kind, Problem
from mathaudit.leakage.matcher.index import Index
from mathaudit.leakage.ngrams import Ngrams
from mathaudit.leakage.scan import CorpusScan, Request
from mathaudit.leakage.schemas import EXCERPTS, FLAGS, HITS, PAIR_TEXTS, PROBLEMS, SCANS, SCHEMAS, TRIALS
from mathaudit.provenance.receipts import Data, Output, Unrecorded

MAX_PAIRS = 500


class Excerpts:
    """Those of a corpus's first hits, in the order of `pairs.sql`."""

    def __init__(self, test_split: str) -> None:
        self._test_split = test_split
        self._kept: list[tuple[tuple[bool, bool, float], int, str]] = []

    def offer(self, number: int, match: Match) -> None:
        rank = match.kind is Kind.RELATED, match.split != self._test_split, -match.score
        is_cut = len(match.excerpt) < match.end - match.start
        self._kept.append((rank, number, match.excerpt + "…" * is_cut))
        if len(self._kept) == 2 * MAX_PAIRS:
            self._kept = sorted(self._kept)[:MAX_PAIRS]

    def rows(self) -> list[tuple[int, str]]:
        return [(number, excerpt) for _, number, excerpt in sorted(self._kept)[:MAX_PAIRS]]


def list_problems(
    raw: Path, rows: int | None, split: str, test_split: str, columns: dict[str, str | None], problems: Output
) -> None:
    """Write a split's problems as the scan looks for them. `rows` is their pinned count."""
    listed = problems_of({split: raw}, columns["question"], columns["answer"])
    check_rows(raw, len(listed), rows)
    with PROBLEMS.writer(problems) as add:
        for problem in listed:
            add((split, problem.item, split == test_split, problem.question, problem.solution))


def read_problems(files: Sequence[Path]) -> list[Problem]:
    tables = (pq.ParquetFile(file).read(["split", "item", "question", "solution"]) for file in files)
    return [Problem(**row) for table in tables for row in table.to_pylist()]


def scan_corpus(
    raw: Path,
    name: str,
    columns: list[str],
    rows: int | None,
    problems: list[Path],
    test_split: str,
    threshold: float,
    threads: Unrecorded[int],
    scans: Output,
    hits: Output,
    flags: Output,
    excerpts: Output,
) -> None:
    """Scan one corpus as `mathaudit scan` does."""
    faults: list[str] = []

    def keep_first(message: str) -> None:
        if not faults:
            faults.append(message.removeprefix(f"{raw}, "))
            print(f"warning: {terminal_text(message)}. Such rows are counted as unread.", file=sys.stderr)

    request = Request(Columns(tuple(columns)), threshold, related=True, jobs=threads)
    scan = CorpusScan(corpus_files([raw]), read_problems(problems), request, keep_first)
    shown = Excerpts(test_split)
    with HITS.writer(hits) as add, closing(scan.located()) as located:
        for number, match in enumerate(filter(None, (found.match for found in located))):
            add((name, number, *_facts(match)))
            shown.offer(number, match)
        check_rows(raw, scan.summary.documents, rows)
    with EXCERPTS.writer(excerpts) as add:
        for row in shown.rows():
            add((name, *row))
    with SCANS.writer(scans) as add:
        summary, first_fault = scan.summary, next(iter(faults), None)
        for split in summary.sizes:
            read = summary.documents - summary.unread
            add((name, split, split == test_split, read, summary.unread, first_fault))
    _write_flags(flags, name, scan.summary)


def _facts(match: Match) -> tuple[object, ...]:
    return (
        *(match.doc, match.split, match.item, str(match.kind), match.kind is not Kind.RELATED, match.score),
        *(match.line, match.column, match.start, match.end),
        *(" ".join(match.shared_words), " ".join(match.shared_numbers)),
        *(match.same_answer, match.same_operations, match.ngram_13, match.ngram_8),
    )


def _write_flags(flags: Path, corpus: str, summary: Summary) -> None:
    with FLAGS.writer(flags) as add:
        for split in summary.sizes:
            for method in METHODS:
                flagged = summary.flagged[split, method]
                also_ours = flagged.documents - flagged.documents_beyond_ours
                add((corpus, split, method, flagged.documents, also_ours, len(flagged.items)))


_QUERY = Path(__file__).with_name("pairs.sql")


def show_pairs(
    excerpts: list[Path], hits: list[Path], problems: list[Path], pair_texts: Output, page: Output
) -> None:
    """Write the first pairs found, with their texts, as Parquet and as a page for readers."""
    with connect({"excerpts": excerpts, "hits": hits, "problems": problems}) as database:
        pairs = list(stream(database, _QUERY.read_text(encoding="utf-8"), pairs=MAX_PAIRS))
    with PAIR_TEXTS.writer(pair_texts) as add:
        for pair in pairs:
            add(pair)
    lines = [
        "# The pairs found, side by side",
        "",
        f"{len(pairs):,} of {sum(footer_of(file)['rows'] for file in hits):,} pairs, leaks first. "
        "[found_pairs.csv](tables/found_pairs.csv) lists them all. The texts keep their sources' licences.",
        "",
        "| pair | verdict | in the corpus | in the benchmark |",
        "| --- | --- | --- | --- |",
    ]
    for corpus, _, doc, split, item, kind, counts_as, score, *texts in pairs:
        cells = f"{corpus} {doc}, {split} {item}", f"{kind}, {score:.2f}: {counts_as}", *texts
        lines.append(f"| {' | '.join(map(markdown_text, cells))} |")
    write_text(page, "\n".join(lines) + "\n")


_QUESTION_LABEL = re.compile(r"\A\s*(?:question|problem|q) ?:", re.IGNORECASE)
_ANSWER_LABEL = re.compile(r"\n[ \t]*(?:(?:answer|solution) ?:|####)", re.IGNORECASE)

Numbered = tuple[int, Document]
"""A text and its row. A row may hold several."""


def try_methods(
    raw: list[Path],
    problems: Path,
    probes: dict[str, dict[str, Any]],
    rows: dict[str, int | None],
    threshold: float,
    trials: Output,
) -> None:
    """Try each method on known copies and on independent problems. `raw` is in the order of `probes`."""
    benchmark = read_problems([problems])
    methods, split = _Methods(benchmark, threshold), benchmark[0].split
    with TRIALS.writer(trials) as add:
        for (name, probe), file in zip(probes.items(), raw, strict=True):
            whole = list(_documents(file, probe["columns"]))
            count, copies = whole[-1][0] + 1, probe["kind"] == "copies"
            check_rows(file, count, rows[name])
            if copies and count > len(benchmark):
                raise BadInput(
                    f"{file}: has {count:,} rows, but {split} has {len(benchmark):,} items. "
                    "In a probe of copies, each row copies the item with its number"
                )
            texts = {"whole text": whole}
            if copies and (alone := [(doc, question_alone(text)) for doc, text in whole]) != whole:
                texts["question alone"] = alone
            for text, documents in texts.items():
                found = methods.items_in(documents)
                for doc in range(count):
                    for method in METHODS:
                        items = found[doc, method]
                        is_right = doc in items if copies else None
                        add((name, probe["kind"], split, text, doc, method, bool(items), is_right))


def question_alone(document: Document) -> Document:
    """Without a label such as `Question:`, and without the answer, which makes a copy easier to find."""
    question = _ANSWER_LABEL.split(document.text, maxsplit=1)[0]
    if question == document.text and not _QUESTION_LABEL.match(question):
        return Document(question)
    return Document(_QUESTION_LABEL.sub("", question).strip())


def _documents(file: Path, columns: list[str]) -> Iterator[Numbered]:
    """An unread row stops the build, since it would pass for a miss."""
    for piece in pieces_of(file, Columns(tuple(columns))):
        if piece.problem:
            raise BadInput(f"{file}, {piece.place.unit} {piece.place.first}: {piece.problem}")
        yield piece.place.row, piece.document


class _Methods:
    def __init__(self, benchmark: list[Problem], threshold: float) -> None:
        self._index, self._threshold = Index(benchmark), threshold
        self._ngrams = {LONG: Ngrams(benchmark, 13), SHORT: Ngrams(benchmark, 8)}

    def items_in(self, documents: list[Numbered]) -> defaultdict[tuple[int, str], set[int]]:
        """By row and method."""
        found: defaultdict[tuple[int, str], set[int]] = defaultdict(set)
        for batch in batched(documents, lambda numbered: len(numbered[1].text)):
            docs, texts = zip(*batch, strict=True)
            for doc, hits in zip(docs, self._index.search_many(texts, self._threshold), strict=True):
                found[doc, OURS].update(hit.item for hit in hits)
            for method, ngrams in self._ngrams.items():
                for doc, keys in zip(docs, ngrams.shared_with_many([t.text for t in texts]), strict=True):
                    found[doc, method].update(item for _, item in keys)
        return found


def gate_leakage(data: Data, summary: Output) -> None:
    """Hold the data to its expectations."""
    pass_gate(summary, SUITES, SCHEMAS, data)
