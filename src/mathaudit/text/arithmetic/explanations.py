"""Wrong steps as people read them. Numbers, signs, unknowns and measures are shown, and no other words."""

import re
from collections.abc import Sequence

from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import Token
from mathaudit.text.arithmetic.sides import Operand, Side
from mathaudit.text.arithmetic.steps import Explanation, Step
from mathaudit.text.numbers import written
from mathaudit.text.units import MEASURES

_RATIONAL = re.compile(r"\((-?[0-9]+(?:/[0-9]+)?)\)")
_WORD = re.compile(r"[a-z]+|[/$€£¢²³]")
_UNIT_WORDS = {*MEASURES, "/", "per", "square", "cubic", "²", "³", "am", "pm", "mph", "kph", "mpg"}


def explanation_of(step: Step) -> Explanation:
    """What is wrong with a wrong step."""
    if step.explanation:
        return step.explanation
    bare = _RATIONAL.sub(lambda found: _spelled(mpq(found[1])), step.witness or "")
    return differing(_tidied(bare.replace("!=", "=").replace("**", "^")), written(step.exact))


def differing(equation: str, expected: str) -> Explanation:
    return Explanation(equation, expected, f"the exact value is {expected}")


def equation_of(left: Sequence[Token], right: Sequence[Token]) -> str:
    return _tidied(" ".join(map(_spelled, (*left, "=", *right))))


def with_measures(side: Side) -> list[Token]:
    tokens = list(side.tokens)
    for operand in side.operands:
        tokens[operand.index] = measured(operand.value, operand)
    return tokens


def measured(value: mpq, like: Operand) -> str:
    """A value with the currency sign, clock notation and measures of an operand."""
    number = clock_time(value) if like.clock else "$" * like.money + _spelled(value)
    words = _WORD.findall(like.words.lower().replace(".", ""))
    unit = [word for word in words if word in _UNIT_WORDS]
    while unit and unit[-1] in ("/", "per"):
        unit.pop()
    return " ".join([number, *unit]).replace(" / ", "/").replace(" ²", "²").replace(" ³", "³")


def clock_time(minutes: mpq) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{hours}:{'0' * (rest < 10)}{written(rest)}"


def _spelled(token: Token) -> str:
    if isinstance(token, str):
        return token
    text = written(token)
    return f"({text})" if "/" in text or token < 0 else text


def _tidied(equation: str) -> str:
    return equation.replace("( ", "(").replace(" )", ")").replace("(0 + ", "(")
