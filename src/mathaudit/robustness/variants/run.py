"""Vary each problem of a file on all cores, and write the variants."""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from mathaudit.io.columns import Names
from mathaudit.io.formats import expected_rows
from mathaudit.io.parallel import batched, ordered_map
from mathaudit.io.rows import read_rows
from mathaudit.io.write import write_rows
from mathaudit.keys.items import solution_rows
from mathaudit.robustness.variants.generate import CANARY, Kind, Variant, vary
from mathaudit.robustness.variants.template import Skip
from mathaudit.text.phrases import counted

COLUMNS = "original_id", "instance", "kind", "question", "answer", "canary"
SKIPPED_COLUMNS = "original_id", "variants", "reason"
_LEAST_WORK = 10
"""Building a template costs about as much as this many variants."""


class Request(NamedTuple):
    wanted: int
    seed: int
    kind: Kind


class Item(NamedTuple):
    original_id: int
    question: str
    solution: str
    skip_reason: str | None


class Varied(NamedTuple):
    original_id: int
    variants: list[Variant]
    reason: str | None
    """Why there are fewer than were asked for."""


def labels_in(file: Path) -> dict[str, str]:
    """Read each question's label from a file in GSM8K-Platinum's form."""
    rows = read_rows(file, ["question", "cleaning_status"])
    return {_folded(row.text("question")): row.text("cleaning_status").strip().lower() for row in rows}


def _label_objection(question: str, labels: Mapping[str, str]) -> str | None:
    """Why the labels rule an item out, if they do. A labelled set omits the items that it removed."""
    label = labels.get(_folded(question), "removed")
    return f"the labels mark it as {label}" if label in ("removed", "revised", "rejected") else None


def _folded(question: str) -> str:
    return " ".join(question.split())


def varied_items(
    file: Path,
    request: Request,
    labels: Mapping[str, str] | None,
    question_column: Names = None,
    answer_column: str = "answer",
    jobs: int | None = None,
) -> Iterator[Varied]:
    """Vary each problem of a file, in order, but for those that the labels call faulty."""
    items = (
        Item(
            row.index,
            question,
            solution,
            row.problem or (None if labels is None else _label_objection(question, labels)),
        )
        for row, question, solution in solution_rows(
            file, question_column, answer_column, needs_question=True
        )
    )
    batches = batched(
        items, lambda item: (len(item.question) + len(item.solution)) * (request.wanted + _LEAST_WORK)
    )
    with closing(ordered_map(partial(_vary_batch, request), batches, jobs)) as results:
        for batch in results:
            yield from batch


def _vary_batch(request: Request, items: Sequence[Item]) -> list[Varied]:
    return [_varied(item, request) for item in items]


def _varied(item: Item, request: Request) -> Varied:
    if item.skip_reason:
        return Varied(item.original_id, [], item.skip_reason)
    try:
        variants = vary(item.question, item.solution, *request)
    except Skip as skip:
        return Varied(item.original_id, [], str(skip))
    return Varied(
        item.original_id, variants, "it has no more variants" if len(variants) < request.wanted else None
    )


def _rows_of(varied: Varied, kind: Kind) -> Iterator[dict[str, object]]:
    for instance, variant in enumerate(varied.variants):
        yield dict(zip(COLUMNS, (varied.original_id, instance, kind, *variant, CANARY), strict=True))


def _format_of(path: Path | None) -> str:
    return "csv" if path and path.suffix.lower() == ".csv" else "jsonl"


def write_variants(
    file: Path,
    items: Iterator[Varied],
    request: Request,
    *,
    whole_sets: bool,
    row_format: str,
    output: Path | None,
    skipped: Path | None,
) -> str:
    """Write the variants and the reasons for missing ones, and return a summary for people."""
    tally: Counter[str] = Counter()
    short: list[tuple[int, int, str]] = []

    def rows() -> Iterator[dict[str, object]]:
        hidden = not sys.stderr.isatty() or (not output and sys.stdout.isatty())
        total = None if hidden else expected_rows(file)
        for varied in tqdm(items, total=total, unit=" items", leave=False, disable=hidden):
            if varied.reason and whole_sets:
                varied = varied._replace(variants=[])
            if varied.reason:
                short.append((varied.original_id, len(varied.variants), varied.reason))
            tally.update(items=1, variants=len(varied.variants))
            yield from _rows_of(varied, request.kind)

    write_rows(rows(), COLUMNS, row_format, output)
    if skipped:
        listed = (dict(zip(SKIPPED_COLUMNS, row, strict=True)) for row in short)
        write_rows(listed, SKIPPED_COLUMNS, _format_of(skipped), skipped)
    reasons = Counter(("fewer" if count else "none", reason.partition(":")[0]) for _, count, reason in short)
    full = tally["items"] - len(short)
    made = counted(tally["variants"], "variant")
    lines = [f"{made}. {full:,} of {tally['items']:,} items have {request.wanted:,} each."]
    lines += [f"{items:>7,} with {amount}: {reason}" for (amount, reason), items in reasons.most_common()]
    return "\n".join(lines + (["--skipped FILE gives each item's reason."] if short and not skipped else []))
