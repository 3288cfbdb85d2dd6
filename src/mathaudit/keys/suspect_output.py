"""Suspects as a summary for people, and as a sheet to review."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

from mathaudit.errors import BadInput
from mathaudit.grading.labels import REVIEW_COLUMNS
from mathaudit.grading.regrade import Log, refuse_overwriting
from mathaudit.io.escape import terminal_text
from mathaudit.io.terminal import grid
from mathaudit.io.write import byte_writer, csv_lines
from mathaudit.keys.suspects import Panel, Suspect, SuspectKind, Suspects
from mathaudit.text.phrases import counted

_WIDTH = 100
_SHOWN_TEXT = 500


def summary_of(found: Suspects, shown: int) -> str:
    listed = (
        [suspect for suspect in found if suspect.benchmark == panel.benchmark] for panel in found.panels
    )
    paragraphs = (
        text for pair in zip(found.panels, listed, strict=True) for text in _paragraphs(*pair, shown)
    )
    return "\n\n".join(paragraphs) + "\n"


def _paragraphs(panel: Panel, suspects: Sequence[Suspect], shown: int) -> Iterator[str]:
    votes = sum(voter.votes for voter in panel.voters)
    yield (
        f"{terminal_text(panel.benchmark)}: {counted(panel.items, 'item')}, "
        f"{panel.keys_found:,} with a solution to read; "
        f"{counted(len(panel.voters), 'model')}, worth {votes:.1f} independent votes"
    )
    yield grid(
        [voter._asdict() for voter in panel.voters], ["model", "accuracy", "votes"], {"accuracy": ".1%"}
    )
    if panel.warning:
        yield _wrapped(f"No key is accused: {panel.warning}.", "")
    kinds = Counter(suspect.kind for suspect in suspects)
    tally = ", ".join(f"{kinds[kind]:,} {kind}" for kind in get_args(SuspectKind) if kinds[kind])
    yield f"{counted(len(suspects), 'suspect')}: {tally}" if suspects else "No suspects."
    for suspect in suspects[:shown]:
        lines = {
            "question": _shortened(suspect.question),
            "why": suspect.reason,
            suspect.reply_model: _shortened(suspect.reply),
        }
        title = (
            f"{suspect.rank}. item {suspect.item}, {suspect.kind}: key {suspect.gold}, rival {suspect.rival}"
        )
        yield "\n".join(
            [terminal_text(title), *(_wrapped(f"{k}: {text}") for k, text in lines.items() if text)]
        )
    if len(suspects) > shown:
        yield f"{len(suspects) - shown:,} more: use --show, --format jsonl or --review-sheet FILE.csv."


def _shortened(text: str) -> str:
    """The end is kept, since it holds what is asked or concluded."""
    return text if len(text) <= _SHOWN_TEXT else f"…{text[-_SHOWN_TEXT:]}"


def _wrapped(text: str, margin: str = "   ") -> str:
    line = terminal_text(" ".join(text.split()))
    return textwrap.fill(line, _WIDTH, initial_indent=margin, subsequent_indent=margin + "  " * bool(margin))


def check_outputs(logs: Sequence[Path], output: Path | None, sheet: Path | None) -> None:
    """Refuse, before any work, to write over a log in a folder or over a sheet that may hold decisions."""
    refuse_overwriting(output, map(Log, logs))
    if sheet and sheet.suffix.lower() != ".csv":
        raise BadInput(f"{sheet}: a review sheet is CSV, so its name must end in .csv")
    if sheet and sheet.exists():
        raise BadInput(f"{sheet}: exists, and may hold decisions; delete it or name another file")


def write_review_sheet(found: Suspects, path: Path) -> None:
    if len(found.panels) > 1:
        names = ", ".join(terminal_text(panel.benchmark) for panel in found.panels)
        raise BadInput(f"a review sheet is for one benchmark, and these logs answer several: {names}")
    rows = ([getattr(suspect, column, "") for column in REVIEW_COLUMNS] for suspect in found)
    with byte_writer(path) as write:
        # Without the byte order mark, Excel takes UTF-8 for its own code page.
        write("\N{BYTE ORDER MARK}".encode() + csv_lines([REVIEW_COLUMNS, *rows]))
