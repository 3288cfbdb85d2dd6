"""Check one solution: the answer that it states, its class, and whether it is faulty or safe."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from gmpy2 import mpq

from mathaudit.keys.calculations import Chain, Source, calculations_of, is_read_whole
from mathaudit.keys.findings import Finding, findings_of
from mathaudit.keys.remarks import Remark
from mathaudit.text.arithmetic.conservative import Prose, find_equations, judge
from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.arithmetic.markup import FOREIGN, plain_math
from mathaudit.text.arithmetic.steps import MAX_SOLUTION, Equation, Kind, Step, Verdict
from mathaudit.text.numbers import NUMBER, Unreadable, literal_value

_ENDING = 2000
_BOX = re.compile(r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
_ANNOUNCEMENT = re.compile(r"(?im)(?:\banswer(?: is\b:?| ?:)|^A:|####(?= *[-$]?[0-9][^\n]*\s*\Z))\s*([^\n]*)")
_AMOUNT = re.compile(
    rf"[($€£ ]*(?P<sign>(?<![^\W_])[-−]|)[($€£]*"
    rf"(?P<number>[0-9]{{1,3}}(?: [0-9]{{3}})+\b|{NUMBER}(?:/[0-9]+)?)"
    r"[ )%°]*(?:[A-Za-z]{2,}[A-Za-z ./]*)?"
)
# A symbol, radical, power or fraction that makes the number beside it part of another value.
_SYMBOL = rf"(?:[{FOREIGN}√∛π∞¼-¾⅐-⅞]|(?<![A-Za-z])(?:pi|sqrt)\b)"
_LETTER = r"(?<![A-Za-z'’])[A-Za-z](?![A-Za-z])"
_JOINED_AFTER = re.compile(
    rf"[ )]*+(?:[-+*/×·]?[ (]*+{_SYMBOL}|\^|[+*/×·][ (]*+(?![hsmgLl]){_LETTER}|\(\({_LETTER}\)/)"
    rf"|(?![hsmgLlp]){_LETTER}"
)
_JOINED_BEFORE = re.compile(rf"(?:{_SYMBOL}[ )]*+[-+*/×·]?|\^|{_LETTER}[ )]*+[-+*/×·])[ ({{]*+\Z")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_SENTENCE_END = re.compile(r"\n|(?<=[.!?]) +(?=[A-Z])")

Reader = Literal["full", "conservative"]


def marked_answer(solution: str) -> str | None:
    """The text after the last `####`."""
    _, marker, answer = solution.rpartition("####")
    return answer.strip() if marker else None


def answer_value(answer: str | None) -> mpq | None:
    try:
        return literal_value(answer or "")
    except Unreadable:
        return None


def stated_answer(solution: str) -> str | None:
    """The number that a solution states as its answer: after `####`, in a box, or after "the answer is"."""
    marked = marked_answer(solution)
    if answer_value(marked) is not None:
        return marked
    ending = solution[-_ENDING:]
    if boxes := _BOX.findall(ending):
        return _sole_number(plain_math(boxes[-1]).rpartition("=")[2], _AMOUNT.fullmatch)
    for announcement in reversed(_ANNOUNCEMENT.findall(plain_math(ending))):
        if number := _sole_number(announcement.rpartition("=")[2], _AMOUNT.search):
            return number
    return None


def _closing_answer(solution: str) -> str | None:
    """With no answer line: the bold number of the closing sentence, its result, or its only number."""
    closing = _SENTENCE_END.split(Prose(solution[-_ENDING:]).text.rstrip("\\[]$ \t\r\n"))[-1]
    for part in (*_BOLD.findall(closing)[-1:], closing):
        if number := _sole_number(plain_math(part).rpartition("=")[2], _AMOUNT.search):
            return number
    return None


def _sole_number(text: str, find: Callable[[str], re.Match[str] | None]) -> str | None:
    text = text.strip()
    found = find(text)
    if not found or any(map(str.isdigit, text.replace(found["number"], "", 1))):
        return None
    start, end = found.span("number")
    if _JOINED_AFTER.match(text, end) or _JOINED_BEFORE.search(text, max(start - 40, 0), start):
        return None
    return found["sign"] + found["number"].replace(" ", "")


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
    if verdicts <= {Verdict.UNREAD}:
        return ItemClass.NO_STEPS
    if Verdict.ROUNDED in verdicts:
        return ItemClass.ROUNDED_STEP
    annotations = [step for step in steps if step.kind == Kind.ANNOTATION]
    if annotations and annotations[-1].exact == answer:
        return ItemClass.REPRODUCED
    if is_held(answer, [step for step in steps if step.kind == Kind.PROSE]):
        return ItemClass.ANSWER_IN_PROSE
    return ItemClass.ANSWER_UNDERIVED


def is_held(answer: mpq | None, steps: Sequence[Step]) -> bool:
    """Whether some exact step has the answer's value."""
    return any(step.exact == answer for step in steps if step.verdict is Verdict.EXACT)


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


def check_equations(solution: str, equations: Iterable[Equation]) -> SolutionCheck:
    """Check the equations that the conservative reader found in a solution."""
    steps = [judge(equation, solution) for equation in equations]
    answer = marked_answer(solution)
    value = answer_value(answer)
    return SolutionCheck(classify(steps, value), answer, is_held(value, steps), steps, solution=solution)


def check_solution(solution: str, question: str = "", reader: Reader = "full") -> SolutionCheck:
    """Decide every printed step of a worked solution, and class it. `question` sharpens the findings."""
    if len(solution) > MAX_SOLUTION:
        return refused_check()
    if reader == "conservative":
        return check_equations(solution, find_equations(solution))
    if reader != "full":
        raise ValueError(f"reader must be 'full' or 'conservative', not {reader!r}")
    steps = read_steps(solution)
    stated = stated_answer(solution)
    answer = stated or _closing_answer(solution)
    value = answer_value(answer)
    held = _is_held_in_any_form(value, steps, f"{question} {solution}")
    item_class = classify(steps, value)
    if item_class is ItemClass.REFUSED and any(step.verdict is Verdict.WRONG for step in steps):
        item_class = ItemClass.PRINTED_STEP_WRONG
    elif item_class is ItemClass.ANSWER_UNDERIVED and held:
        item_class = ItemClass.ANSWER_IN_PROSE
    # A closing sentence may end on any number, so it is never held against the steps.
    findings = findings_of(question, solution, steps, value if stated else None)
    return SolutionCheck(
        item_class, answer or marked_answer(solution), held, steps, findings, question, solution
    )


def _is_held_in_any_form(answer: mpq | None, steps: list[Step], text: str) -> bool:
    """A step that ends in `20%` holds the answer 20, and one that ends in `$0.25` the answer 25 cents."""
    if answer is None:
        return False
    if is_held(answer, steps):
        return True
    in_cents = "cents" in text
    return is_held(
        answer / 100, [step for step in steps if step.text[-1] == "%" or (in_cents and "$" in step.text)]
    )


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
    return "the answer is not a plain number" if check.answer else "no numeric final answer was found"
