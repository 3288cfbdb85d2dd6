"""Whether a gold answer can be graded, and whether its question asks for such an answer."""

import re
from collections.abc import Iterator

from mathaudit.grading.equivalence import compare
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.values import is_phrase, plain_value, quantity
from mathaudit.keys.remarks import Remark, RemarkKind, quoted
from mathaudit.text.notation import MAX_LENGTH, tidy

# The grader takes equal texts on trust, so it parses a gold only beside a different answer.
_OTHER_ANSWER = "0"
_PLACEHOLDER = re.compile(
    r"(?i)nan|null|n/a|todo|tbd|see (?:the )?(?:solution|above|below)|#[a-z/0]+[!?]|[\W_]*"
)
_OPEN_END = re.compile(r"(?:[+*/=^_]|\\(?:frac|sqrt|times|cdot))\Z")
_BRACE = re.compile(r"(?<!\\)[{}]")

_GREEK = "alpha|beta|gamma|delta|theta|lambda|mu|rho|sigma|tau|phi|omega"
_WORDS = re.compile(r"\\(?:text\w*|math\w+|mbox|operatorname|begin|end) ?\{[^{}]*\}")
_SYMBOL = re.compile(rf"\\({_GREEK})(?![a-z])|\\[a-zA-Z]+|[a-zA-Z]{{3,}}|([a-zA-Z])")
_MATH = re.compile(r"\$\$?[^$]+\$|\\\[.+?\\\]|\\\(.+?\\\)", re.DOTALL)
_COMMAND = re.compile(r"\\[a-zA-Z]+")
# Those of physics too, which a question takes as known.
_CONSTANTS = {"e", "i", "G", "g", "c", "h"}
# Such an answer brings its own variable or constant.
_OPEN_FORM = re.compile(
    r"(?i)\b(?:all|functions?|polynomials?|equations?|quadratic|formula|expression|general|base|letters?)\b"
    r"|integra|antideriv|\\int"
)

_ENGLISH = re.compile(r"(?i)\b(?:the|and|of|has|had|are|that)\b")
_ASKS = re.compile(
    r"(?i)[?？]|__|\.\.\.|\\(?:[lc]?dots|underline|qquad|square)|\(\s*\)|\b(?:how|what|which|who|when|where"
    r"|why|find|comput|calculat|determin|evaluat|simplif|solv|express|writ|give\b|enter|convert|factor|expand"
    r"|estimat|round|list|name\b|state\b|identif|count|deriv|obtain|rationaliz|add\b|subtract"
    r"|multiply|divide\b|reduce\b|describ|decid|choose|select|complete\b|fill|order\b|arrange\b|compare"
    r"|tell|help|work out|figure out|answer|characteri|classif|maximi|minimi"
    r"|construct\b|predict|perform\b|integrate|differentiate|specify|provide\b)"
)
_FULL_STOP = re.compile(r"(?<!\bis)(?<!\bbe)(?<![= ])\s*\.[\s$]*\Z")
_PROOF = re.compile(r"(?:\A|[.:,)$]\s+|\n)\s*(?:[Pp]rove\b(?! or)|[Ss]how that\b)")
_ASKS_FOR_A_VALUE = re.compile(r"(?i)\?|\b(?:find|compute|calculate|determine|evaluate|solve|what|how)\b")


def gold_remarks(question: str, gold: str) -> Iterator[Remark]:
    """A gold that is missing, broken or unreadable, or that has a symbol which its question lacks."""
    if plain_value(gold) is not None:
        return
    if breakage := _breakage(gold):
        yield Remark(RemarkKind.UNREADABLE_GOLD, f"The gold {breakage}.")
    elif compare(gold, _OTHER_ANSWER).outcome is Outcome.UNREADABLE_GOLD:
        reason = f"The grader cannot read the gold {quoted(gold)}, so it accepts only the same text."
        yield Remark(RemarkKind.UNREADABLE_GOLD, reason, is_fault=False)
    elif question.strip() and (unknown := _unknown_symbols(question, gold)):
        reason = f"The gold {quoted(gold)} uses {', '.join(unknown)}, which the question never has."
        yield Remark(RemarkKind.UNKNOWN_SYMBOL, reason, is_fault=not _OPEN_FORM.search(question))


def _breakage(gold: str) -> str | None:
    if not gold:
        return "is empty"
    if len(gold) > MAX_LENGTH:
        return f"is longer than the {MAX_LENGTH} characters that the grader reads"
    if gold.isascii() and gold not in ("<", ">", "=", "<=", ">=", "+", "-") and _PLACEHOLDER.fullmatch(gold):
        return f"{quoted(gold)} is a placeholder, not an answer"
    braces = _BRACE.findall(gold)
    if braces.count("{") != braces.count("}"):
        return f"{quoted(gold)} has a brace without its pair"
    if len(re.findall(r"[(\[]", gold)) > len(re.findall(r"[)\]]", gold)) + 2 * gold.endswith(("[", "[$")):
        return f"{quoted(gold)} has a bracket that is never closed"
    if len(gold) > 2 and _OPEN_END.search(gold.rstrip("$ ")):
        return f"{quoted(gold)} is cut short"
    return None


def _unknown_symbols(question: str, gold: str) -> list[str]:
    """The name that a gold gives itself, as in `x = 3`, is not held against it. Nor is a choice's letter."""
    text = tidy(_WORDS.sub(" ", gold))
    if is_phrase(text) or re.search(r"[<>]|\\(?:[lg]eq?|in)|[a-z]{2} [a-z]{2}|\d:\d", text):
        return []
    value = quantity(text.rpartition("=")[2].strip()).text
    if re.fullmatch(r"(?:\(?[A-H]\)?(?:, ?|\Z))+|[IVX]+|\d+ ?(?:st|nd|rd|th|[ap]\.?m\.?)", value):
        return []
    known = _symbols(question) | _symbols(text.rpartition("=")[0]) | _CONSTANTS
    # In a formula, letters side by side are a product.
    known.update(*(_COMMAND.sub("", formula) for formula in _MATH.findall(question)))
    return sorted(_symbols(value) - known) if question.isascii() or "$" in question else []


def _symbols(text: str) -> set[str]:
    text = re.sub(r"\b(?:an|as|at|be|by|do|he|if|in|is|it|of|on|or|so|to|we|I[fnt])\b", " ", text)
    return {greek or letter for greek, letter in _SYMBOL.findall(text)} - {""}


def question_remarks(question: str) -> Iterator[Remark]:
    """A question in English that no final answer can meet."""
    if _PROOF.search(question):
        if not _ASKS_FOR_A_VALUE.search(question):
            yield Remark(RemarkKind.PROOF_ASKED, "The question asks for a proof, which no gold can grade.")
    # Without a full stop, it may be a sentence for the answer to complete.
    elif _FULL_STOP.search(question[-20:]) and _ENGLISH.search(question) and not _ASKS.search(question):
        yield Remark(RemarkKind.NOTHING_ASKED, "The question asks for nothing.")
