"""Checked solutions as rows of output and as a summary. Exact numbers are text, such as `7/2`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import click
from gmpy2 import mpq

from mathaudit.io.escape import terminal_text
from mathaudit.keys.answers import answer_value
from mathaudit.keys.check import Checked, ItemClass, SolutionCheck, is_safe, refusal_of
from mathaudit.keys.corrections import corrections_of
from mathaudit.keys.findings import Finding
from mathaudit.text.arithmetic.steps import (
    Kind,
    Reason,
    Step,
    Verdict,
    explanation_of,
    style_of,
    style_of_result,
)

CSV_COLUMNS = (
    *("item", "class", "answer", "safe", "steps"),
    *(f"{verdict.lower()}_steps" for verdict in Verdict),
    *("findings", "faults", "problem", "checked", "reason", "notes"),
)
CORRECTION_COLUMNS = ("item", "step", "kind", "printed", "suggested", "corrected_answer", "reason")

_VERDICTS = tuple(Verdict)
_NO_STEP = dict.fromkeys(Finding._fields)


def json_record(item: int, check: SolutionCheck, problem: str | None) -> dict[str, object]:
    return {
        "item": item,
        "class": check.item_class,
        "answer": check.answer,
        "safe": is_safe(check),
        "checked": check.checked,
        "steps": [
            {
                "kind": step.kind,
                "text": step.text,
                "verdict": step.verdict,
                "exact": None if step.exact is None else str(step.exact),
                "start": step.start,
                "end": step.end,
                "reason": step.reason,
            }
            for step in check.steps
        ],
        "findings": [
            *({name: _spelled(value) for name, value in found._asdict().items()} for found in check.findings),
            *(_NO_STEP | {"kind": found.kind, "reason": found.reason} for found in check.item_findings),
        ],
        "problem": problem,
        "reason": problem or refusal_of(check),
        "notes": [{"kind": note.kind, "reason": note.reason} for note in check.remarks if not note.is_fault],
    }


def csv_record(item: int, check: SolutionCheck, problem: str | None) -> tuple[object, ...]:
    """Counts to sort and filter by, and the faults in words."""
    verdicts = [step.verdict for step in check.steps]
    faults = [f"{step.text} ({_fault(step, check)})" for step in check.steps if step.verdict is Verdict.WRONG]
    findings = [found.reason for found in check.findings] + [found.reason for found in check.item_findings]
    notes = " | ".join(note.reason for note in check.remarks if not note.is_fault)
    remarks = " | ".join(faults + findings), problem, check.checked, problem or refusal_of(check), notes
    counts = len(verdicts), *map(verdicts.count, _VERDICTS), len(findings)
    return item, check.item_class, check.answer, is_safe(check), *counts, *remarks


def correction_records(item: int, check: SolutionCheck, question: str) -> list[dict[str, object]]:
    return [
        {"item": item, **{name: _spelled(getattr(correction, name)) for name in CORRECTION_COLUMNS[1:]}}
        for correction in corrections_of(check, question)
    ]


def _fault(step: Step, check: SolutionCheck) -> str:
    if step.explanation:
        return step.explanation.fault
    return f"exactly {style_of(step, check.solution).shown(step.exact)}"


def _spelled(value: object) -> object:
    return str(value) if isinstance(value, mpq) else value


# Characters shown on each side of a step, and of the step or a number itself.
CONTEXT = 70
MAX_SHOWN = 160


class Fault(NamedTuple):
    """`marked` stands between `before` and `after` in the solution's `line`, which an item's fault lacks."""

    item: int
    line: int | None
    message: str
    before: str
    marked: str
    after: str


@dataclass
class Summary:
    """It keeps the first `limit` faults, and counts the rest."""

    limit: int
    classes: Counter[ItemClass] = field(default_factory=Counter)
    verdicts: Counter[tuple[Kind, Verdict]] = field(default_factory=Counter)
    reasons: Counter[Reason] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)
    totals: Counter[str] = field(default_factory=Counter)
    faults: list[Fault] = field(default_factory=list)

    def add(self, item: int, solution: str, check: SolutionCheck, faulty: bool, problem: str | None) -> None:
        if refusal := problem or refusal_of(check):
            self.refusals[refusal] += 1
        for kind in {note.kind for note in check.remarks if not note.is_fault}:
            self.notes[kind.replace("_", " ")] += 1
        self.classes[check.item_class] += 1
        self.verdicts.update([(step.kind, step.verdict) for step in check.steps])
        for step in check.steps:
            if step.reason:
                self.reasons[step.reason] += 1
        self.totals["safe"] += is_safe(check)
        self.totals[check.checked] += 1
        if faulty:
            self.totals.update(faulty=1, findings=len(check.findings) + len(check.item_findings))
            self.faults += islice(_faults(item, solution, check), self.limit - len(self.faults))

    def extend(self, later: "Summary") -> None:
        self.classes += later.classes
        self.verdicts += later.verdicts
        self.reasons += later.reasons
        self.refusals += later.refusals
        self.notes += later.notes
        self.totals += later.totals
        self.faults += later.faults[: self.limit - len(self.faults)]

    def text(self, colour: bool) -> str:
        text = "\n\n".join(self._paragraphs(colour)) + "\n"
        return text if colour else click.unstyle(text)

    def _paragraphs(self, colour: bool) -> Iterator[str]:
        items = self.classes.total()
        wrong = sum(self.verdicts[kind, Verdict.WRONG] for kind in Kind)
        yield _grid(
            ["class", "items", "share"],
            [[name, f"{count:,}", f"{count / items:.1%}"] for name, count in self.classes.most_common()],
        )
        yield _grid(
            ["verdict", *Kind],
            [[verdict, *(f"{self.verdicts[kind, verdict]:,}" for kind in Kind)] for verdict in Verdict],
        )
        if self.reasons:
            counts = sorted(self.reasons.items(), key=lambda pair: (-pair[1], pair[0]))
            yield _grid(["unread or refused", "steps"], [[reason, f"{count:,}"] for reason, count in counts])
        for title, tally in (("why refused", self.refusals), ("note, not a fault", self.notes)):
            if tally:
                rows = sorted(tally.items(), key=lambda pair: (-pair[1], pair[0]))
                yield _grid([title, "items"], [[terminal_text(name), f"{count:,}"] for name, count in rows])
        for item, line, message, before, marked, after in self.faults:
            if line is None:
                yield f"{click.style(f'item {item}:', bold=True)} {message}"
                continue
            place = click.style(f"item {item}, line {line}:", bold=True)
            shown = f"{place} {message}\n    {before}{click.style(marked, fg='red', bold=True)}{after}"
            yield shown if colour else f"{shown}\n    {' ' * len(before)}{'^' * len(marked)}"
        if left_out := wrong + self.totals["findings"] - len(self.faults):
            yield f"Not shown: {_count(left_out, 'more fault')}. Raise --show, or use --format jsonl or csv."
        fully, partly, not_at_all = (self.totals[extent] for extent in Checked)
        yield (
            f"Arithmetic checked: {fully:,} fully, {partly:,} partly, {not_at_all:,} not at all.\n"
            "A safe or fully checked solution may still misread its question."
        )
        yield (
            f"{_count(items, 'item')}: {self.totals['faulty']:,} faulty, with {_count(wrong, 'wrong step')} "
            f"and {_count(self.totals['findings'], 'finding')}; {self.totals['safe']:,} safe to use as shots."
        )


def _faults(item: int, solution: str, check: SolutionCheck) -> Iterator[Fault]:
    for step in check.steps:
        if step.verdict is Verdict.WRONG:
            fault = explanation_of(step, solution).fault
            yield _in_its_line(item, solution, step, f"wrong step; {_clipped(fault, 2 * MAX_SHOWN)}")
    for finding in check.findings:
        message = f"{finding.kind.replace('_', ' ')}; {_clipped(finding.reason, 2 * MAX_SHOWN)}"
        if finding.corrected_answer is not None:
            style = style_of_result(answer_value(check.answer), check.steps, solution)
            message += f" (corrected answer: {_clipped(style.shown(finding.corrected_answer), MAX_SHOWN)})"
        yield _in_its_line(item, solution, check.steps[finding.step], message)
    for kind, reason, _ in check.item_findings:
        yield Fault(item, None, terminal_text(f"{kind.replace('_', ' ')}; {reason}"), "", "", "")


def _in_its_line(item: int, solution: str, step: Step, message: str) -> Fault:
    before = solution[max(0, step.start - CONTEXT - 1) : step.start].rpartition("\n")[2]
    after = solution[step.end : step.end + CONTEXT + 1].partition("\n")[0]
    parts = (
        f"...{before[-CONTEXT:]}" if len(before) > CONTEXT else before.lstrip(),
        _clipped(solution[step.start : step.end], MAX_SHOWN).replace("\n", " "),
        f"{after[:CONTEXT]}..." if len(after) > CONTEXT else after.rstrip(),
    )
    line = solution.count("\n", 0, step.start) + 1
    return Fault(item, line, *(terminal_text(text.replace("\t", " ")) for text in (message, *parts)))


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}...{text[-most // 2 :]}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _grid(header: list[str], rows: list[list[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(header, *rows, strict=True))
    lines = [
        "  ".join([name.ljust(first), *map(str.rjust, cells, others)]) for name, *cells in (header, *rows)
    ]
    return "\n".join([click.style(lines[0], bold=True), *lines[1:]])
