"""What the leakage rules of the workflow run."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from mathaudit.errors import BadInput, CheckFailed
from mathaudit.grading.labels import digest_of
from mathaudit.io.escape import markdown_text
from mathaudit.io.expectations import pass_gate
from mathaudit.io.files import sha256_of, write_text
from mathaudit.io.formats import faults_of
from mathaudit.io.parallel import batched
from mathaudit.io.rows import check_rows
from mathaudit.io.scratch import scratch_folder
from mathaudit.io.shards import read_list
from mathaudit.io.store import connect, footer_of, stream
from mathaudit.leakage.benchmark import LONG, METHODS, OURS, SHORT, problems_of
from mathaudit.leakage.corpus import Columns, CorpusFile, corpus_files, pieces_of
from mathaudit.leakage.expectations import SUITES
from mathaudit.leakage.matcher.hits import Document, Kind, Problem
from mathaudit.leakage.matcher.index import Index
from mathaudit.leakage.ngrams import Ngrams
from mathaudit.leakage.scan import Request
from mathaudit.leakage.schemas import (
    PAIR_TEXTS,
    PROBLEMS,
    SCHEMAS,
    SHARDS,
    TRIALS,
)
from mathaudit.leakage.shard_scans import MAX_PAIRS, Gathered, gather, read_scan, scan_each
from mathaudit.provenance.receipts import Data, Output, Unrecorded


def list_problems(
    raw: Path, rows: int | None, split: str, test_split: str, columns: dict[str, str | None], problems: Output
) -> None:
    """Write a split's problems as the scan looks for them. `rows` is their pinned count."""
    listed = problems_of({split: raw}, columns["question"], columns["answer"])
    check_rows(raw, len(listed), rows)
    with PROBLEMS.writer(problems) as add:
        for problem in listed:
            texts = problem.question, problem.solution, digest_of(problem.question)
            add((split, problem.item, split == test_split, *texts))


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
    """Scan a corpus of one file as `mathaudit scan` does."""
    request = Request(Columns(tuple(columns)), threshold, related=True, jobs=threads)
    with scratch_folder() as folder:
        kept = Path(folder, "scan.json")
        scan_each(dict.fromkeys(corpus_files([raw]), kept), read_problems(problems), request, test_split)
        check_rows(raw, read_scan(kept).rows, rows)
        gather(name, [(None, kept)], _splits(problems), test_split, Gathered(scans, hits, flags, excerpts))


def _splits(problems: list[Path]) -> list[str]:
    return [file.stem for file in problems]


def scan_shards(
    listed: str,
    folder: str,
    first: int,
    stop: int,
    columns: list[str],
    problems: list[Path],
    test_split: str,
    threshold: float,
    threads: int,
    kept: str,
) -> None:
    """Scan the shards of a stretch of the list that the folder `kept` has no scan of."""
    files: dict[Path, CorpusFile] = {}
    for shard in read_list(Path(listed))[first:stop]:
        if not (scan := Path(kept, f"{shard.content}.json")).exists():
            path = Path(folder, shard.name)
            with faults_of(path):
                if sha256_of(path) != shard.sha256:
                    raise CheckFailed(f"{path}: has changed since the build began; run it again")
            files[scan] = CorpusFile(path, str(path), Path(folder), is_named=False)
    request = Request(Columns(tuple(columns)), threshold, related=True, jobs=threads)
    scan_each({file: scan for scan, file in files.items()}, read_problems(problems), request, test_split)


def gather_shards(
    raw: Path,
    name: str,
    columns: list[str],
    problems: list[Path],
    test_split: str,
    threshold: float,
    scanner: str,
    kept: Unrecorded[str],
    scans: Output,
    hits: Output,
    flags: Output,
    excerpts: Output,
    shards: Output,
) -> None:
    """Put together the scans of the shards that `raw` lists.

    `columns`, `threshold` and `scanner`, the hash of the scans' code, say for the receipt how they were made.
    """
    files = {shard.name: Path(kept, f"{shard.content}.json") for shard in read_list(raw)}
    with SHARDS.writer(shards) as add:
        first_doc = 0
        for shard, file in files.items():
            scan = read_scan(file)
            add((name, shard, first_doc, scan.rows - scan.unread, scan.unread, scan.first_unread))
            first_doc += scan.rows
        if not first_doc:
            raise BadInput(
                f"No shard of {name} has a column of text. Name it in leakage.corpora.{name}.columns"
            )
    gather(name, files.items(), _splits(problems), test_split, Gathered(scans, hits, flags, excerpts))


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
    for corpus, _, doc, split, item, kind, counts_as, score, *texts, confidence, shard, row in pairs:
        place = f"{corpus} {doc}" + f" ({shard}, row {row})" * bool(shard)
        verdict = counts_as if kind == Kind.RELATED else f"{counts_as}, {confidence}"
        cells = f"{place}, {split} {item}", f"{kind}, {score:.2f}: {verdict}", *texts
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
