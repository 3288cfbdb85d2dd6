"""Check one solution: the answer that it states, its class, and whether it is faulty or safe."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from gmpy2 import mpq

from mathaudit.keys.answers import Answer, answer_of, answer_value, is_derived, is_held, marked_answer
from mathaudit.keys.calculations import Chain, Source, calculations_of, has_latex, is_read_whole
from mathaudit.keys.findings import Finding, findings_of
from mathaudit.keys.remarks import Remark
from mathaudit.text.arithmetic.conservative import find_equations, judge
from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.arithmetic.steps import MAX_SOLUTION, Equation, Kind, Reason, Step, Verdict
from mathaudit.text.arithmetic.typeset.spans import find_formulas

Reader = Literal["full", "conservative"]


class ItemClass(StrEnum):
    """How far a key's printed steps support its answer. docs/reading.md defines each class."""

    REFUSED = "REFUSED"
    PRINTED_STEP_WRONG = "PRINTED_STEP_WRONG"
    NO_STEPS = "NO_STEPS"
    ROUNDED_STEP = "ROUNDED_STEP"
    REPRODUCED = "REPRODUCED"
    ANSWER_IN_PROSE = "ANSWER_IN_PROSE"
    ANSWER_UNDERIVED = "ANSWER_UNDERIVED"


def classify(steps: Sequence[Step], answer: mpq | None) -> ItemClass:
    """The first class that fits. `answer` is None when it could not be read."""
    verdicts = {step.verdict for step in steps}
    if answer is None or Verdict.REFUSED in verdicts:
        return ItemClass.REFUSED
    if Verdict.WRONG in verdicts:
        return ItemClass.PRINTED_STEP_WRONG
    return _by_steps(steps, verdicts, answer)


def classify_fully(steps: Sequence[Step], answer: Answer, is_derived: bool) -> ItemClass:
    """As `classify`, but a wrong step comes first, and the answer need not be a number."""
    verdicts = {step.verdict for step in steps}
    if Verdict.WRONG in verdicts:
        return ItemClass.PRINTED_STEP_WRONG
    if answer.text is None or Verdict.REFUSED in verdicts:
        return ItemClass.REFUSED
    item_class = _by_steps(steps, verdicts, answer.value)
    return (
        ItemClass.ANSWER_IN_PROSE if item_class is ItemClass.ANSWER_UNDERIVED and is_derived else item_class
    )


def _by_steps(steps: Sequence[Step], verdicts: set[Verdict], answer: mpq | None) -> ItemClass:
    if verdicts <= {Verdict.UNREAD}:
        return ItemClass.NO_STEPS
    if Verdict.ROUNDED in verdicts:
        return ItemClass.ROUNDED_STEP
    if answer is None:
        return ItemClass.ANSWER_UNDERIVED
    annotations = [step for step in steps if step.kind == Kind.ANNOTATION]
    if annotations and annotations[-1].exact == answer:
        return ItemClass.REPRODUCED
    if is_held(answer, [step for step in steps if step.kind == Kind.PROSE]):
        return ItemClass.ANSWER_IN_PROSE
    return ItemClass.ANSWER_UNDERIVED


class Checked(StrEnum):
    """How much of a solution's arithmetic was checked. No value says that its answer is right."""

    FULLY = "fully"
    PARTLY = "partly"
    NOT_AT_ALL = "not_at_all"


@dataclass(frozen=True, slots=True)
class SolutionCheck:
    """The result of checking a solution. The answer is held if some exact step has its value."""

    item_class: ItemClass
    answer: str | None
    answer_held: bool
    steps: list[Step]
    findings: Sequence[Finding] = ()
    question: str = field(default="", repr=False, compare=False)
    solution: str = field(default="", repr=False, compare=False)
    remarks: Sequence[Remark] = ()

    @property
    def item_findings(self) -> list[Remark]:
        """The remarks on the item as a whole that are faults. The rest are notes."""
        return [remark for remark in self.remarks if remark.is_fault]

    @property
    def checked(self) -> Checked:
        """How much of the arithmetic was checked: `fully`, `partly` or `not_at_all`."""
        if all(step.reason or _is_bare_number(step) for step in self.steps):
            return Checked.NOT_AT_ALL
        return Checked.FULLY if is_safe(self) and _is_traced(self) else Checked.PARTLY


def _is_bare_number(step: Step) -> bool:
    """Whether the step only repeats a number, as `<<5=5>>` does."""
    return len(step.tokens) == 1 and step.verdict is Verdict.EXACT


def _is_traced(check: SolutionCheck) -> bool:
    """Whether every step was decided, and every operand has a source."""
    if any(step.reason for step in check.steps) or not is_read_whole(
        check.question, check.solution, check.steps
    ):
        return False
    chain = Chain(check.question, calculations_of(check.steps), None)
    # Algebra has no links, and a bare number that only a constant explains was worked out unseen.
    return all(
        links[0].is_vouched
        if len(links) == 1
        else links and all(link.source is not Source.NONE for link in links)
        for links in chain.links
    )


def refused_check() -> SolutionCheck:
    """The result for a solution that is over a limit."""
    return SolutionCheck(ItemClass.REFUSED, None, False, [])


def check_equations(solution: str, equations: Iterable[Equation], question: str = "") -> SolutionCheck:
    """Check the equations that the conservative reader found in a solution."""
    steps = [judge(equation, solution) for equation in equations]
    if Verdict.WRONG in [step.verdict for step in steps] and has_latex(solution):
        steps = _without_scraps(steps, solution, question)
    answer = marked_answer(solution)
    value = answer_value(answer)
    return SolutionCheck(classify(steps, value), answer, is_held(value, steps), steps, solution=solution)


def _without_scraps(steps: list[Step], solution: str, question: str) -> list[Step]:
    """Digits and signs cut out of a formula prove nothing, so the full reader must find the fault too."""
    wrong = [step for step in read_steps(solution, question) if step.verdict is Verdict.WRONG]
    return [
        Step(step.kind, step.start, step.end, step.text, Verdict.UNREAD, reason=Reason.UNKNOWN_NOTATION)
        if (step.kind, step.verdict) == (Kind.PROSE, Verdict.WRONG)
        and not any(other.start < step.end and step.start < other.end for other in wrong)
        else step
        for step in steps
    ]


def check_solution(solution: str, question: str = "", reader: Reader = "full") -> SolutionCheck:
    """Decide every printed step of a worked solution, and class it. `question` sharpens the findings."""
    if len(solution) > MAX_SOLUTION:
        return refused_check()
    if reader == "conservative":
        return check_equations(solution, find_equations(solution), question)
    if reader != "full":
        raise ValueError(f"reader must be 'full' or 'conservative', not {reader!r}")
    steps = read_steps(solution, question)
    answer = answer_of(solution)
    held = is_derived(answer, steps, question, solution)
    # A closing sentence may end on any number, so it is never held against the steps.
    findings = findings_of(question, solution, steps, answer.value if answer.is_stated else None)
    if findings and not is_word_problem(question, solution, steps):
        findings = []
    text = answer.text or marked_answer(solution)
    return SolutionCheck(classify_fully(steps, answer, held), text, held, steps, findings, question, solution)


def is_word_problem(question: str, solution: str, steps: Sequence[Step]) -> bool:
    """Whether the work is all plain arithmetic on a story's numbers, as findings and signals assume."""
    return not find_formulas(question) and is_read_whole(question, solution, steps)


def is_faulty(check: SolutionCheck) -> bool:
    """Whether the solution has a wrong step or a finding."""
    return bool(check.findings or check.item_findings) or Verdict.WRONG in [s.verdict for s in check.steps]


def is_safe(check: SolutionCheck) -> bool:
    """Whether it can be shown as a shot: no wrong step, finding or refusal, and its answer is derived."""
    if check.findings or check.item_findings:
        return False
    if check.item_class is ItemClass.ROUNDED_STEP:
        return check.answer_held
    return check.item_class in (ItemClass.REPRODUCED, ItemClass.ANSWER_IN_PROSE)


def refusal_of(check: SolutionCheck) -> str | None:
    """Why an item is REFUSED, or None if it is not."""
    if check.item_class is not ItemClass.REFUSED:
        return None
    for step in check.steps:
        if step.verdict is Verdict.REFUSED:
            return f"a step is refused ({step.reason})" if step.reason else "a step is refused"
    return "the answer is not one that this reader reads" if check.answer else "no final answer was found"
