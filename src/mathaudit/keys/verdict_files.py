"""Write checked solutions as Parquet."""

from collections.abc import Iterable
from pathlib import Path

from mathaudit.arithmetic.explanations import explanation_of
from mathaudit.grading.answer_forms import form_of
from mathaudit.keys.schemas import CLASSES, STEPS
from mathaudit.keys.solution_check import SolutionCheck


def write_verdicts(
    checks: Iterable[tuple[int, SolutionCheck]], split: str, steps: Path, classes: Path
) -> None:
    with STEPS.writer(steps) as add_step, CLASSES.writer(classes) as add_class:
        for item, check in checks:
            form = "missing" if check.answer is None else form_of(check.answer)
            add_class((split, item, check.item_class, check.answer, form, check.answer_held))
            for number, step in enumerate(check.steps):
                kind, start, end, text, verdict, exact, witness = step[:7]
                as_read, _, fault = explanation_of(step) if witness else (None, None, None)
                value = None if exact is None else str(exact)
                add_step(
                    (split, item, number, kind, start, end, text, verdict, value, witness, as_read, fault)
                )
