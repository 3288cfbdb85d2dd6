"""Scan a corpus shard by shard, keep each shard's scan apart, and put them together as one file's would be.

A shard's scan is `CONTENT.json`, with its hits in `CONTENT.parquet`. It holds neither the shard's name nor
its place in the corpus, so it lasts while other shards come and go.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from mathaudit.errors import BadInput
from mathaudit.io.escape import terminal_text
from mathaudit.io.files import write_text
from mathaudit.leakage.benchmark import METHODS, Match
from mathaudit.leakage.corpus import CorpusFile
from mathaudit.leakage.matcher.hits import Confidence, Kind, Problem
from mathaudit.leakage.scan import CorpusScan, Request
from mathaudit.leakage.schemas import EXCERPTS, FLAGS, HITS, SCANS

MAX_PAIRS = 500


class ShardScan(NamedTuple):
    rows: int
    """With the unread ones. A file that is no corpus has none."""
    unread: int
    first_unread: str | None
    hits: int
    flags: list[Any]
    """A split, a method, the documents that it flags, those of them that ours flags too, and the items."""
    excerpts: list[Any]
    """The rank, number and excerpt of the first hits, in the order of `pairs.sql`."""


def scan_each(
    files: Mapping[CorpusFile, Path], problems: Sequence[Problem], request: Request, test_split: str
) -> None:
    """Scan the files with one index, and keep each one's scan at its path."""
    faults: dict[str, str] = {}

    def warn(message: str) -> None:
        if name := next((file.name for file in files if message.startswith(f"{file.name}, ")), None):
            if name in faults:
                return
            faults[name] = message.removeprefix(f"{name}, ")
            message += ". Such rows are counted as unread."
        print(f"warning: {terminal_text(message)}", file=sys.stderr)

    scan = CorpusScan(list(files), problems, request, warn)
    unread, hits = Counter[CorpusFile](), Counter[CorpusFile]()
    excerpts: defaultdict[CorpusFile, list[Any]] = defaultdict(list)
    try:
        with closing(scan.located()) as located:
            for file, found in groupby(located, lambda one: one.file):
                with HITS.writer(files[file].with_suffix(".parquet")) as add:
                    for _, _, match, quotation in found:
                        if match is None:
                            unread[file] += 1
                            continue
                        add((None, hits[file], match.row, *_facts(match), None, match.row))
                        excerpts[file].append((_rank(match, test_split), hits[file], quotation))
                        hits[file] += 1
                        if len(excerpts[file]) == 2 * MAX_PAIRS:
                            excerpts[file] = _first(excerpts[file])
    except BadInput:
        # Files that are no corpus may fill a group, though others hold documents.
        if scan.summary.passed_over < len(files):
            raise
    for file, kept in files.items():
        summary = scan.by_file[file]
        flags = [
            (*key, by.documents, by.documents - by.documents_beyond_ours, sorted(by.items))
            for key, by in summary.flagged.items()
        ]
        counts = summary.documents, unread[file], faults.get(file.name), hits[file]
        write_text(kept, json.dumps(ShardScan(*counts, flags, _first(excerpts[file]))))


def _facts(match: Match) -> tuple[object, ...]:
    return (
        *(match.split, match.item, str(match.kind), match.kind is not Kind.RELATED, match.score),
        *(match.line, match.column, match.start, match.end),
        *(" ".join(match.shared_words), " ".join(match.shared_numbers)),
        *(match.same_answer, match.same_operations, match.ngram_13, match.ngram_8, str(match.confidence)),
    )


def _rank(match: Match, test_split: str) -> list[float]:
    is_unsure = match.confidence is not Confidence.SURE
    return [match.kind is Kind.RELATED, match.split != test_split, is_unsure, -match.score]


def _first(excerpts: list[Any]) -> list[Any]:
    return sorted(excerpts)[:MAX_PAIRS]


def read_scan(kept: Path) -> ShardScan:
    return ShardScan(*json.loads(kept.read_bytes()))


class Gathered(NamedTuple):
    """The files of a corpus's data."""

    scans: Path
    hits: Path
    flags: Path
    excerpts: Path


def gather(
    corpus: str,
    shards: Iterable[tuple[str | None, Path]],
    splits: Sequence[str],
    test_split: str,
    into: Gathered,
) -> None:
    """Number documents and hits through the shards' scans, in order. A corpus of one file names no shard."""
    rows = unread = hits = 0
    first_unread, excerpts = None, list[Any]()
    flagged, also_ours = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    items: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    with HITS.writer(into.hits) as add:
        for shard, kept in shards:
            scan = read_scan(kept)
            for hit in _hits_of(kept) if scan.hits else ():
                place = {"corpus": corpus, "hit": hits + hit["hit"], "doc": rows + hit["row"], "shard": shard}
                add(list((hit | place).values()))
            if scan.excerpts:
                excerpts = _first(excerpts + [(rank, hits + at, text) for rank, at, text in scan.excerpts])
            for split, method, documents, ours, found in scan.flags:
                flagged[split, method] += documents
                also_ours[split, method] += ours
                items[split, method].update(found)
            if scan.first_unread and not first_unread:
                first_unread = ", ".join(filter(None, [shard, scan.first_unread]))
            rows, unread, hits = rows + scan.rows, unread + scan.unread, hits + scan.hits
    with EXCERPTS.writer(into.excerpts) as add:
        for _, number, excerpt in excerpts:
            add((corpus, number, excerpt))
    with SCANS.writer(into.scans) as add:
        for split in splits:
            add((corpus, split, split == test_split, rows - unread, unread, first_unread))
    with FLAGS.writer(into.flags) as add:
        for key in ((split, method) for split in splits for method in METHODS):
            add((corpus, *key, flagged[key], also_ours[key], len(items[key])))


def _hits_of(kept: Path) -> Iterator[dict[str, Any]]:
    for batch in pq.ParquetFile(kept.with_suffix(".parquet")).iter_batches():
        yield from batch.to_pylist()
