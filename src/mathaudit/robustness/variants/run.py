"""Vary each problem of a file, on all cores, but for those that labels call faulty."""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from mathaudit.io.formats import expected_rows
from mathaudit.io.parallel import batched, ordered_map
from mathaudit.io.rows import read_rows
from mathaudit.io.write import write_rows
from mathaudit.keys.items import solution_rows
from mathaudit.robustness.variants.generate import CANARY, Kind, Variant, vary
from mathaudit.robustness.variants.template import Skip
from mathaudit.text.phrases import counted

LABEL_COLUMN = "cleaning_status"


def labels_in(file: Path, question: str = "question", label: str = LABEL_COLUMN) -> dict[str, str]:
    return {
        _key(row.text(question)): row.text(label).strip().lower()
        for row in read_rows(file, [question, label])
    }


def objection(question: str, labels: Mapping[str, str]) -> str | None:
    """The labelled set leaves out the items that it removed."""
    label = labels.get(_key(question), "removed")
    return f"the labels mark it as {label}" if label in ("removed", "revised", "rejected") else None


def _key(question: str) -> str:
    return " ".join(question.split())


COLUMNS = "original_id", "instance", "kind", "question", "answer", "canary"
SKIPPED_COLUMNS = "original_id", "variants", "reason"
_LEAST_WORK = 10
"""Lifting a key costs about as much as this many variants."""


class Request(NamedTuple):
    wanted: int
    seed: int
    kind: Kind


class Item(NamedTuple):
    original_id: int
    question: str
    solution: str
    objection: str | None


class Varied(NamedTuple):
    original_id: int
    variants: list[Variant]
    reason: str | None
    """Why there are fewer than were asked for."""


def varied_items(
    file: Path,
    request: Request,
    labels: Mapping[str, str] | None,
    question_column: str = "question",
    answer_column: str = "answer",
    jobs: int | None = None,
) -> Iterator[Varied]:
    items = (
        Item(
            row.index,
            question,
            solution,
            row.problem or (None if labels is None else objection(question, labels)),
        )
        for row, question, solution in solution_rows(file, question_column, answer_column)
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
    if item.objection:
        return Varied(item.original_id, [], item.objection)
    try:
        variants = vary(item.question, item.solution, *request)
    except Skip as skip:
        return Varied(item.original_id, [], str(skip))
    return Varied(
        item.original_id, variants, "it has no more variants" if len(variants) < request.wanted else None
    )


def rows_of(varied: Varied, kind: Kind) -> Iterator[dict[str, object]]:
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
    """Returns a summary for people."""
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
            yield from rows_of(varied, request.kind)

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
