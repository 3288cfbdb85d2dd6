"""A cleaning's counts as the command prints them, and as a data card."""

from collections.abc import Iterable, Iterator, Sequence

from mathaudit.io.escape import markdown_text, terminal_text
from mathaudit.leakage.benchmark import SplitName, counted_hits
from mathaudit.leakage.cleaning.checks import NOTES
from mathaudit.leakage.cleaning.results import CARD, DROPPED, KEPT, SUMMARY, Cleaning, Options, Reason
from mathaudit.leakage.matcher.hits import Confidence
from mathaudit.text.phrases import counted, percent

MAX_FILES = 20
COUNT_COLUMNS = ("reason", "rows", "meaning")


def count_rows(cleaning: Cleaning) -> list[dict[str, object]]:
    """The kept rows, then those dropped for each reason."""
    meanings = _meanings(Options(**cleaning.options)) | {"kept": "Passed every check that was on"}
    counts = {"kept": cleaning.kept} | cleaning.dropped
    return [{"reason": reason, "rows": rows, "meaning": meanings[reason]} for reason, rows in counts.items()]


def summary_of(cleaning: Cleaning) -> str:
    written = f"Wrote {KEPT}/, {DROPPED}, {CARD} and {SUMMARY} in {cleaning.folder}."
    leaks = [
        f"Dropped for {SplitName(one['benchmark'], one['split'])}: {counted(one['rows'], 'row')}."
        for one in cleaning.benchmarks
    ]
    return "\n".join(map(terminal_text, [_headline(cleaning), *leaks, *_limits(cleaning), written]))


def card_of(cleaning: Cleaning) -> str:
    parts = [
        "# Data card",
        f"{_headline(cleaning)} Cleaned by mathaudit {cleaning.version}, with no model as judge. "
        f"`{DROPPED}` has each dropped row with its evidence, and `{SUMMARY}` has every option.",
        "## Rows by reason",
        "A dropped row is counted once, under the first reason that fits.",
        _table(COUNT_COLUMNS, count_rows(cleaning)),
    ]
    if cleaning.benchmarks:
        parts += ["## Benchmarks", _table(("benchmark", "split", "items", "rows"), cleaning.benchmarks)]
        parts += ["`rows` are those dropped for it. A row may hold items of several."]
    parts += ["## Sources", _table(("file", "rows", "kept", "sha256"), cleaning.files[:MAX_FILES])]
    if len(cleaning.files) > MAX_FILES:
        parts.append(f"`{SUMMARY}` lists all {len(cleaning.files):,} files.")
    if cleaning.solution_columns:
        parts.append(f"Solutions were read from: {markdown_text(', '.join(cleaning.solution_columns))}.")
    limits = [*_limits(cleaning), "A kept row is not proved right: only what it prints was checked."]
    parts += ["## Limits", "\n".join(f"- {limit}" for limit in limits)]
    return "\n\n".join(parts) + "\n"


def _headline(cleaning: Cleaning) -> str:
    share = percent(cleaning.kept / cleaning.rows)
    files = counted(len(cleaning.files), "file")
    return f"Kept {cleaning.kept:,} of {counted(cleaning.rows, 'row')} ({share}), in {files}."


def _meanings(options: Options) -> dict[str, str]:
    levels = counted_hits(Confidence(options.confidence))
    compared = "question" if options.one_per_question else "question and solution"
    return {
        Reason.UNREAD: "Cannot be read, and so cannot be checked",
        Reason.LEAK: f"Holds a benchmark's problem ({levels})",
        Reason.WRONG_STEP: "Its solution prints a false equation",
        Reason.WRONG_ANSWER: "Its answer is not the gold",
        Reason.MISSING_ANSWER: "Its solution has no final answer",
        Reason.DUPLICATE: f"Repeats a kept row's {compared}",
        Reason.NEAR_DUPLICATE: f"Has the numbers and {percent(options.similarity)} or more of the words "
        f"of a kept row's {compared}",
    }


def _limits(cleaning: Cleaning) -> Iterator[str]:
    options = Options(**cleaning.options)
    checks = {
        "leaks": options.leaks,
        "steps": options.steps,
        "answers": options.answers,
        "duplicates": options.duplicates,
        "near duplicates": options.near_duplicates,
    }
    if off := [name for name, is_on in checks.items() if not is_on]:
        yield f"Not checked: {', '.join(off)}."
    if cleaning.passed_over:
        yield f"Passed over, and did not copy, {counted(cleaning.passed_over, 'file')} with no rows to clean."
    for note, rows in cleaning.notes.items():
        yield f"Kept {counted(rows, 'row')} {NOTES[note]}."
    if options.duplicates and not options.one_per_question and cleaning.solution_columns:
        yield "The same question with another solution is kept; --one-per-question drops it."


def _table(columns: Sequence[str], rows: Iterable[dict[str, object]]) -> str:
    cells = ([_cell(row[column]) for column in columns] for row in rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in (columns, ["---"] * len(columns), *cells))


def _cell(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else markdown_text(value)
