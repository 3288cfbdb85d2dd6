"""Stage: one corpus, scanned as `mathaudit scan` scans it."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from mathaudit.leakage.excerpts import Excerpts
from mathaudit.leakage.problems import read_problems
from mathaudit.leakage.row_counts import check_rows
from mathaudit.leakage.schemas import EXCERPTS, FLAGS, HITS, SCANS
from mathaudit.overlap.hits import Kind
from mathaudit.rows.escape import terminal_text
from mathaudit.scanning.columns import Columns
from mathaudit.scanning.files import corpus_files
from mathaudit.scanning.matches import Match
from mathaudit.scanning.stream import CorpusScan, Request
from mathaudit.scanning.summary import METHODS, Summary


def scan_corpus(
    raw: Path,
    problems: list[Path],
    scans: Path,
    hits: Path,
    flags: Path,
    excerpts: Path,
    name: str,
    corpora: dict[str, dict[str, Any]],
    rows: dict[str, int | None],
    test_split: str,
    threshold: float,
    threads: int,
) -> None:
    faults: list[str] = []

    def keep_first(message: str) -> None:
        if not faults:
            faults.append(message.removeprefix(f"{raw}, "))
            print(f"warning: {terminal_text(message)}. Such rows are counted as unread.", file=sys.stderr)

    request = Request(Columns(tuple(corpora[name]["columns"])), threshold, related=True, jobs=threads)
    scan = CorpusScan(corpus_files([raw]), read_problems(problems), request, keep_first)
    shown = Excerpts(test_split)
    with HITS.writer(hits) as add, closing(scan.located()) as located:
        for number, match in enumerate(filter(None, (found.match for found in located))):
            add((name, number, *_facts(match)))
            shown.offer(number, match)
        check_rows(raw, scan.summary.documents, rows[name])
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
