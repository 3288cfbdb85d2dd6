"""The forms an answer takes, and how each harness rule reads each form."""

import re
from dataclasses import dataclass
from fractions import Fraction

from mathaudit.grading.harness_rules import HARNESS_RULES

_GROUPED = r"[0-9]{1,3}(?:,[0-9]{3})+"
_INTEGER = rf"(?:[0-9]+|{_GROUPED})"
_DECIMAL = rf"{_INTEGER}?\.[0-9]+"
_NUMBER = rf"(?:{_INTEGER}|{_DECIMAL})"
_FORMS = {
    "plain": r"[0-9]+",
    "commas": _GROUPED,
    "negative": rf"-{_INTEGER}",
    "decimal": rf"-?{_DECIMAL}",
    "fraction": rf"-?{_INTEGER}/{_INTEGER}",
    "percent": rf"-?{_NUMBER}%",
    "dollars": rf"(?:-?\$|\$-){_NUMBER}",
}

# Replies to try against each key: right ones in several forms, then wrong ones.
_PROBES = {
    "18": ["18", "18.0", "18.00", "$18", "18.", "**18**", "18 eggs", r"\boxed{18}", "36/2", "118", "-18"],
    "25": ["25%"],
    "2125": ["2,125"],
    "2,125": ["2,125", "2125", "$2,125", "12,125"],
    "250000": ["250000", "250,000", "250001"],
    "-3": ["-3", "−3", "-3.0", "3"],
    "0.5": ["0.5", ".5", "0.50", "1/2", "10.5"],
    "3/4": ["3/4", "0.75", r"\frac{3}{4}", "13/4"],
    "25%": ["25%", "25", "125%"],
    "$18": ["$18", "18", "$18.00"],
}
_WRAPPERS = {
    "boxed": r"\\boxed\{(.+)\}",
    "latex fraction": r"\\frac\{(.+)\}\{(.+)\}",
    "bold": r"\*\*(.+)\*\*",
    "with unit": r"(.+) [a-z]+",
    "full stop": r"(.+)\.",
}


@dataclass(frozen=True)
class FormProbe:
    """One rule's verdict on one reply. `same_value` says whether the reply is right."""

    key_form: str
    key: str
    reply_form: str
    reply: str
    same_value: bool
    rule: str
    extracted: str | None
    accepted: bool


def form_of(answer: str) -> str:
    """`plain`, `commas`, `negative` (integers), `decimal`, `fraction`, `percent`, `dollars` or `other`."""
    return next((form for form, shape in _FORMS.items() if re.fullmatch(shape, answer.strip())), "other")


def probe_forms() -> list[FormProbe]:
    """Run every rule on every probe, with the reply in the answer line that the harness asks for."""
    rows = []
    for key, replies in _PROBES.items():
        for reply in replies:
            reply_form, number = _unwrapped(reply)
            same_value = _value(number) == _value(key)
            for rule in HARNESS_RULES.values():
                read = rule.read(key, rule.answer_line.format(reply))
                rows.append(
                    FormProbe(
                        form_of(key),
                        key,
                        reply_form,
                        reply,
                        same_value,
                        rule.name,
                        read.extracted,
                        read.correct,
                    )
                )
    return rows


def _unwrapped(reply: str) -> tuple[str, str]:
    """A probe's form, and the number inside it."""
    if reply.startswith("−"):
        return "unicode minus", reply.replace("−", "-")
    for form, shape in _WRAPPERS.items():
        if found := re.fullmatch(shape, reply):
            return form, "/".join(found.groups())
    return form_of(reply), reply


def _value(number: str) -> Fraction:
    # `%` is a unit here, like `$`: asked what percentage, both 25 and 25% are right.
    return Fraction(re.sub("[$,%]", "", number))
