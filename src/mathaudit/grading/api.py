"""`mathaudit grade`: rows as replies are graded, then the tables and their summary."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from decimal import Decimal
from pathlib import Path

from tqdm import tqdm

from mathaudit.errors import BadInput
from mathaudit.grading.joining import joined, replies_of
from mathaudit.grading.listed import ListedItems
from mathaudit.grading.recorded import Differences
from mathaudit.grading.regrade import Graded, Log, Request, refuse_overwriting, regraded
from mathaudit.grading.rules import OURS, full_names
from mathaudit.io.scratch import scratch_folder
from mathaudit.io.terminal import notify
from mathaudit.io.write import byte_writer, write_rows
from mathaudit.text.phrases import counted

COLUMNS = (
    *("item", "correct", "outcome", "extracted"),
    *("benchmark", "model", "sample", "rule", "reason", "recorded", "cause", "id"),
)


def grade_logs(
    logs: Sequence[Log],
    *,
    rules: Sequence[str],
    items: Path | None,
    labels: Path | None,
    originals: Path | None,
    tables: Path | None,
    row_format: str,
    output: Path | None,
    jobs: int | None,
    max_difference: Decimal | None = None,
) -> None:
    summarised = row_format == "table"
    tabulated = summarised or tables is not None
    if originals and not labels:
        raise BadInput("--originals serves only to join --labels; give both")
    if labels and not tabulated:
        raise BadInput(f"--labels changes no {row_format} row; add --tables DIR, or use the table format")
    if tables and tables.exists() and not tables.is_dir():
        raise BadInput(f"{tables}: is a file, not a folder")
    refuse_overwriting(output, [*logs, *(Log(file) for file in (items, labels, originals) if file)])
    chosen = full_names(rules) or (OURS,)
    replies = replies_of(logs, ListedItems(items) if items else None)
    request = Request(
        chosen, tabulated, tabulated and any(log.may_have_several_samples() for log in joined(logs))
    )
    quiet = not sys.stderr.isatty() or (not summarised and not output and sys.stdout.isatty())
    differences = Differences()
    with ExitStack() as stack:
        results = stack.enter_context(closing(regraded(replies, request, jobs)))
        progress = stack.enter_context(
            tqdm(results, unit=" replies", unit_scale=True, leave=False, disable=quiet)
        )
        graded = _recording(progress, lambda each: differences.add(each.reply, each.rulings[OURS].grade))
        if tabulated:
            # Only now, since Arrow and DuckDB take longer to load than a small file takes to grade.
            from mathaudit.grading.summary import summary_of
            from mathaudit.grading.tabulation import Tabulation

            tabulation = Tabulation(stack.enter_context(scratch_folder()), labels, originals)
            with tabulation.recording() as record:
                if summarised:
                    for each in graded:
                        record(each)
                else:
                    write_rows(
                        _rows(_recording(graded, record), chosen, differences), COLUMNS, row_format, output
                    )
            if tables:
                tabulation.write_tables(tables)
            if summarised:
                with byte_writer(output) as write:
                    write(summary_of(tabulation.data, output.suffix if output else "").encode())
        else:
            write_rows(_rows(graded, chosen, differences), COLUMNS, row_format, output)
    if max_difference is not None:
        differences.hold_to(max_difference)


def _recording(results: Iterable[Graded], record: Callable[[Graded], None]) -> Iterator[Graded]:
    for graded in results:
        record(graded)
        yield graded


def _rows(
    results: Iterable[Graded], rules: Sequence[str], differences: Differences
) -> Iterator[dict[str, object]]:
    """A row for each reply and chosen rule. Recorded scores that are not ours are said on standard error."""
    changed: Counter[str] = Counter()
    for reply, rulings, *_ in results:
        changed.update(
            rule
            for rule, ruling in rulings.items()
            if rule in reply.recorded and ruling.recorded == (not ruling.grade.correct)
        )
        for rule in rules:
            grade, recorded, cause = rulings[rule]
            verdict = reply.item, grade.correct, grade.outcome.value, grade.extracted
            details = reply.task, reply.model, reply.sample, rule, grade.reason, recorded, cause, reply.id
            yield dict(zip(COLUMNS, (*verdict, *details), strict=True))
    for line in differences.lines():
        notify(line)
    for rule, count in changed.items():
        notify(f"our copy of the rule {rule} does not reproduce {counted(count, 'recorded verdict')}")
