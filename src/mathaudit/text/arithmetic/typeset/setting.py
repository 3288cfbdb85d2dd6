"""What the text around a formula says against calling a relation in it wrong. It adds to `context`."""

import re

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.steps import Reason
from mathaudit.text.arithmetic.typeset.terms import Relation, words_of

_SENTENCE = 160  # characters
_SUPPOSED = re.compile(
    r"(?i)\b(?:if|suppose|assum\w+|would|whether|unless|otherwise|check\w*|test\w*|tr(?:y|ying))\b"
)
_REJECTED = re.compile(
    r"(?i)\b(?:false|contradict\w+|impossible|absurd|invalid|incorrect|extraneous|fails?|violat\w+"
    r"|inconsistent|mistake|error|no (?:\w+ )?solutions?|cannot"
    r"|not (?:a |be )?(?:true|correct|possible|valid|hold|work|satisf\w+"
    r"|solution|equal|match|the case|met))\b|n['’]t\b|\\neq?\b"
)
_CUT_OFF_BEFORE = re.compile(r"(?:[0-9)] *[-x]|[+*/×÷·^]) *\Z")
_FUNCTION_OF = re.compile(
    r"(?i)\b(?:digits?|divisors|factors|reciprocal|inverse|remainder|cube|[cs]\w+plement|magnitude|modulus"
    r"|conjugate|logarithm|(?:co)?sine|tangent|part|opposite|order|exponent|absolute value) of *\Z"
)
_PREPOSITION = re.compile(r"(?i)(?<!ation )\b(?:of|an?|for|by|to|than|at|in|on|with|from) *\Z")
_CUT_OFF_AFTER = re.compile(r" *[-+*/×^] *[0-9(]| +!")
_INDIRECT = re.compile(
    r"(?i)\b(?:(?:suppose|assume)\b[^.]*(?:contra|otherwise|not\b)|contra\w+,? (?:suppose|assume))"
)
_EITHER = re.compile(r"(?:\beither|\bone of|[=≡][^,.=]*,? or) *\Z")
_TWO_NUMBERS = re.compile(
    r"(?:  |\\\\|\\implies|arrow)\s*(-?[0-9]+) *= *(-?[0-9]+)"
    r"(?![0-9]|\.[0-9]| *[-+*/^(!\\])"
)
_REDEFINING = re.compile(r"(?i)\b(?:defin|denot|represent|stands? for|means)")
_NOTATIONS = {
    "[": r"\[ ?[a-z] ?\]",
    "!": r"[a-z]!(?!.*product of)",
    "binom": r"binom|choose",
    "|": r"\|",
    "^": r"\^\{?(?:\\?[*#]|\\[a-z]+)",
}
_SYMBOL = re.compile(r"(?i)legendre|jacobi|quadratic (?:non-?)?residue|reciprocity")


def reason_in_setting(relation: Relation, text: str, question: str) -> Reason | None:
    left, sign, right, _ = relation
    before = words_of(text[max(0, left.start - _SENTENCE) : left.start]).rpartition(". ")[2]
    after = words_of(text[right.end : right.end + _SENTENCE])
    is_trial = sign not in "=≈≡" or (left.is_number and right.is_number)
    if is_trial and (_SUPPOSED.search(before) or _REJECTED.search(after) or _REJECTED.search(before)):
        return Reason.DENIED
    if _SUPPOSED.search(before) and _REJECTED.search(after):
        return Reason.DENIED
    is_check = not relation.place and not relation.names
    if is_check and ((left.is_number and _REJECTED.search(after)) or _ends_in_contradiction(after)):
        return Reason.DENIED
    is_indirect = _INDIRECT.search(text, max(0, left.start - _SENTENCE), left.start)
    if is_check and (is_indirect or _EITHER.search(before)):
        return Reason.DENIED
    if len(left.units) > 1 and right.numbers == ["1"]:  # a conversion factor
        return Reason.DIFFERENT_QUANTITIES
    is_changed = vocabulary.MODIFYING.search(before.rstrip(" ")[-30:]) or _FUNCTION_OF.search(before)
    if not relation.place and (is_changed or (left.is_number and _PREPOSITION.search(before))):
        return Reason.WORDS_CHANGE_VALUE
    if (not relation.place and _CUT_OFF_BEFORE.search(before.replace("**", ""))) or _CUT_OFF_AFTER.match(
        after
    ):
        return Reason.AMBIGUOUS_NOTATION
    if text.endswith(" .$", 0, left.start):  # The decimal point is outside the formula.
        return Reason.SEPARATORS
    kinds = left.kinds | right.kinds
    if _REDEFINING.search(question) and any(
        kind in kinds and re.search(pattern, question) for kind, pattern in _NOTATIONS.items()
    ):
        return Reason.DEFINED_OPERATOR
    if {"(", "frac"} <= kinds and _SYMBOL.search(question + text):
        return Reason.DEFINED_OPERATOR
    return None


def _ends_in_contradiction(after: str) -> bool:
    """Whether the next rows work the equation down to two different numbers."""
    found = _TWO_NUMBERS.search(after)
    return bool(found and found[1] != found[2] and not re.search("[a-z]{3} [a-z]", after[: found.start()]))
