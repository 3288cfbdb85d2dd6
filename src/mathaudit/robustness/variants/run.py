"""Vary each problem of a file on all cores, and write the variants."""

import sys
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from mathaudit.errors import BadInput
from mathaudit.grading.labels import Labels, original_of
from mathaudit.io.columns import Names
from mathaudit.io.formats import expected_rows, name_of
from mathaudit.io.parallel import batched, ordered_map
from mathaudit.io.terminal import notify
from mathaudit.io.write import write_rows
from mathaudit.keys.items import solution_rows
from mathaudit.robustness.variants.generate import CANARY, Kind, vary
from mathaudit.robustness.variants.template import Skip
from mathaudit.robustness.variants.variant import Variant
from mathaudit.text.phrases import counted

COLUMNS = "original_id", "instance", "kind", "question", "answer", "canary", "matched", "bait", "added_steps"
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


def varied_items(
    file: Path,
    request: Request,
    labels: Labels | None,
    question_column: Names = None,
    answer_column: str = "answer",
    jobs: int | None = None,
) -> Generator[Varied, None, None]:
    """Vary each problem of a file, in order, but for those that the labels call faulty."""
    rows = solution_rows(file, question_column, answer_column, needs_question=True)
    items: Iterable[Item] = (Item(row.index, question, key, row.problem) for row, question, key in rows)
    if labels:
        items = _with_objections(file, list(items), labels)
    batches = batched(
        items, lambda item: (len(item.question) + len(item.solution)) * (request.wanted + _LEAST_WORK)
    )
    with closing(ordered_map(partial(_vary_batch, request), batches, jobs)) as results:
        for batch in results:
            yield from batch


def _with_objections(file: Path, items: list[Item], labels: Labels) -> Iterator[Item]:
    join = labels.join({item.original_id: original_of(item.question, item.solution) for item in items})
    if join.misfit and labels.is_sheet:
        raise BadInput(f"the review sheet does not fit {name_of(file)}: {join.misfit}")
    if remark := join.misfit or join.remark:
        notify(f"warning: for {name_of(file)}, {remark}")
    for item in items:
        status = join.labels[item.original_id].status
        objection = f"the labels mark it as {status}" if status in ("removed", "revised") else None
        yield item._replace(skip_reason=item.skip_reason or objection)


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
        facts = variant.matched, variant.bait, variant.added_steps
        yield dict(zip(COLUMNS, (varied.original_id, instance, kind, *variant, CANARY, *facts), strict=True))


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
            wider = sum(not variant.matched for variant in varied.variants)
            tally.update(items=1, variants=len(varied.variants), wider=wider)
            yield from _rows_of(varied, request.kind)

    write_rows(rows(), COLUMNS, row_format, output)
    if skipped:
        listed = (dict(zip(SKIPPED_COLUMNS, row, strict=True)) for row in short)
        write_rows(listed, SKIPPED_COLUMNS, _format_of(skipped), skipped)
    reasons = Counter(("fewer" if count else "none", reason.partition(":")[0]) for _, count, reason in short)
    full = tally["items"] - len(short)
    made = counted(tally["variants"], "variant")
    lines = [f"{made}. {full:,} of {tally['items']:,} items have {request.wanted:,} each."]
    if tally["wider"]:
        matched = tally["variants"] - tally["wider"]
        lines[0] += f" Matched in difficulty: {matched:,}. Wider, and often harder: {tally['wider']:,}."
    lines += [f"{items:>7,} with {amount}: {reason}" for (amount, reason), items in reasons.most_common()]
    return "\n".join(lines + (["--skipped FILE gives each item's reason."] if short and not skipped else []))
