"""A checked solution as a row of output. Exact numbers are text, such as `7/2`."""

from gmpy2 import mpq

from mathaudit.arithmetic.numbers import written
from mathaudit.arithmetic.steps import Step, Verdict
from mathaudit.keys.corrections import corrections_of
from mathaudit.keys.solution_check import SolutionCheck
from mathaudit.keys.standing import is_safe

CSV_COLUMNS = (
    *("item", "class", "answer", "safe", "steps"),
    *(f"{verdict.lower()}_steps" for verdict in Verdict),
    *("findings", "faults", "problem"),
)
CORRECTION_COLUMNS = ("item", "step", "kind", "printed", "suggested", "corrected_answer", "reason")

_VERDICTS = tuple(Verdict)


def json_record(item: int, check: SolutionCheck, problem: str | None) -> dict[str, object]:
    return {
        "item": item,
        "class": check.item_class,
        "answer": check.answer,
        "safe": is_safe(check),
        "steps": [
            {
                "kind": step.kind,
                "text": step.text,
                "verdict": step.verdict,
                "exact": None if step.exact is None else str(step.exact),
                "start": step.start,
                "end": step.end,
            }
            for step in check.steps
        ],
        "findings": [
            {name: _spelled(value) for name, value in finding._asdict().items()} for finding in check.findings
        ],
        "problem": problem,
    }


def csv_record(item: int, check: SolutionCheck, problem: str | None) -> tuple[object, ...]:
    """Counts to sort and filter by, and the faults in words."""
    verdicts = [step.verdict for step in check.steps]
    faults = [f"{step.text} ({_fault(step)})" for step in check.steps if step.verdict is Verdict.WRONG]
    faults += [finding.reason for finding in check.findings]
    counts = len(verdicts), *map(verdicts.count, _VERDICTS), len(check.findings)
    return item, check.item_class, check.answer, is_safe(check), *counts, " | ".join(faults), problem


def correction_records(item: int, check: SolutionCheck, question: str) -> list[dict[str, object]]:
    return [
        {"item": item, **{name: _spelled(getattr(correction, name)) for name in CORRECTION_COLUMNS[1:]}}
        for correction in corrections_of(check, question)
    ]


def _fault(step: Step) -> str:
    return step.explanation.fault if step.explanation else f"exactly {written(step.exact)}"


def _spelled(value: object) -> object:
    return str(value) if isinstance(value, mpq) else value
