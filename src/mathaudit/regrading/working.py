"""The step check, on the working that a reply shows."""

import re

from mathaudit.arithmetic.full import read_steps
from mathaudit.arithmetic.steps import Verdict
from mathaudit.grading.own_words import without_thinking
from mathaudit.keys.solution_check import MAX_SOLUTION

# Models write LaTeX and line breaks in JSON unescaped, and get cut off, so a JSON parser would refuse many.
_REASONING = re.compile(r'"reasoning"\s*:\s*"(.*?)(?:"\s*,\s*"\w+"\s*:|"\s*\}\s*(?:```|\Z)|\Z)', re.DOTALL)
# `\times` and `\neq` are LaTeX; `\n` before anything else ends a line.
_ESCAPE = re.compile(r'\\(u[0-9a-fA-F]{4}|["\\/]|n(?!(?:e|eq|ot|u)\b)|[tr](?![a-z]))')
_ESCAPED = {"n": "\n", "t": " ", "r": ""}


def wrong_steps_in(response: str) -> int:
    """As `check_solution` counts them, without the cost of its findings."""
    working = working_of(response)
    steps = read_steps(working) if len(working) <= MAX_SOLUTION else []
    return sum(step.verdict is Verdict.WRONG for step in steps)


def working_of(response: str) -> str:
    """A JSON reply's reasoning, or else all that follows a model's private thoughts."""
    text, _ = without_thinking(response)
    field = _REASONING.search(text)
    return _ESCAPE.sub(_unescaped, field[1]) if field else text


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] == "u":
        return chr(int(code[1:], 16)).encode(errors="replace").decode()
    return _ESCAPED.get(code, code)
