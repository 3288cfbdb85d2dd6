"""Whether a reply was cut off, from how it ends and from its length beside the limit on generation."""

import re

from mathaudit.grading.sentences import ASIDE, CONCLUSION, last_sentences

# Formulas that stop short.
_DELIMITERS = (("\\begin{", "\\end{"), ("\\[", "\\]"), ("\\(", "\\)"))
_ESCAPED = re.compile(r"\\[\\${}]")
# Mathematics follows the dollar sign, and no amount of money.
_OPEN_DOLLARS = re.compile(r"(?<!\S)\$(?:[-(|]*+(?:[a-zA-Z](?![a-z]{2})|\\[a-z{])|[-0-9.]++[a-z^\\]\W|\Z)")
_OPERATOR = re.compile(
    r"(?:[-+/×÷=,:({\[\\^&]|[^*] \*|<<[^>]*"
    r"|\\(?:[dt]?frac|sqrt|left|right|cdot|times|div|pm|[lgn]eq?|q?quad|Rightarrow|boxed|text|begin|end))\Z"
)

# Sentences that stop short.
_SHORT = 300
_LONG = 1_200
_DANGLING = re.compile(
    r"(?i)\b(?:and|or|but|then|the|a|an|of|to|is|are|so|we|i|with|that|which|by|because|if|for|from|plus"
    r"|minus|equals|be|will|need|still|she|he|they|since|into|therefore|thus|hence|gives|we (?:can"
    r"|have|get|obtain|find))\Z"
)
_PLANNING = re.compile(
    r"(?i)[\s*]*+(?:(?:but )?wait\b|hmm|let me (?!know)|let's|let us|(?:now|next|first|then),? (?:i|we|let)\b"
    r"|(?:i|we) (?:still )?(?:need|have) to (?:find|count|work|calculate|compute|add|subtract|check|figure))"
)
_HAS_RESULT = re.compile(r"(?:=|\bis|\bare|\bget|:) ?[^\s0-9]*+[0-9]\S*+(?: [A-Za-z/]+){0,6}\.?$")
_OPEN_SUM = re.compile(r" [-+*/] ?[0-9.]+$")
_TRAILING_OFF = re.compile(r"[^0-9.](?:\.\.\.|…)$")
_JSON = re.compile(r'\s*+(?:```(?:json)?\s*+)?\{\s*+"')

# A loop says the same characters this many times running, over at least this span.
_ROUNDS = 3
_SPAN = 120
_PROBE = 30

# Tokens, about as a byte-pair tokenizer with a large vocabulary cuts them.
_TOKEN = re.compile(r"[A-Za-z]{1,12}|[0-9]{1,3}|[^\w\s]{1,3}|\w{1,2}|\n+| (?=[0-9 ])")
# The estimate, in percent of the limit. Far above it, the limit cannot have applied.
_NEAR_LIMIT = range(75, 131)
_CLOSED = re.compile(
    r"(?i)(?:[.!?。！？][\s*$\"')\]]*+|\*\*|```|<[/|｜][^<>]++>"
    r"|(?:####|\bA:|\banswer(?: is\b|\W{0,2}:))[\s*:]*+(?:(?!answer|\. )[^\n]){1,60})\Z"
)


def reached_limit(response: str, limit: int | None) -> bool:
    """Whether a reply seems to have run into a limit of so many tokens, for logs with no stop reason.

    Its estimated length is near the limit, and it ends on neither a full stop nor a marked answer.
    """
    if not limit or len(response) < limit or _CLOSED.search(response.rstrip()[-100:]):
        return False
    return 100 * estimated_tokens(response) // limit in _NEAR_LIMIT


def estimated_tokens(text: str) -> int:
    """About how many tokens a model needs to write the text."""
    return len(_TOKEN.findall(text))


def is_unfinished(text: str) -> bool:
    """Whether the text alone shows that the reply stops in mid-reasoning."""
    text = text.rstrip()
    if not (sentences := last_sentences(text)):
        return False
    last = sentences[-1]
    if last.count("{") > last.count("}") or (_JSON.match(text) and not text.rstrip("` \n").endswith("}")):
        return True
    if (_PLANNING.match(last) and not _HAS_RESULT.search(last[-120:])) or _TRAILING_OFF.search(text[-10:]):
        return True
    return _is_looping(text) or stops_in_formula(text) or _breaks_off(text, sentences)


def stops_in_formula(text: str) -> bool:
    """Whether the text ends on an operator, or inside a formula or an environment."""
    if _ends_in(text, ".!?"):
        return False
    if _OPERATOR.search(text[-60:]):
        return True
    paragraph = _ESCAPED.sub("", text[-_LONG:].rpartition("\n\n")[2])
    if any(paragraph.rfind(opening) > paragraph.rfind(closing) for opening, closing in _DELIMITERS):
        return True
    line = paragraph.rpartition("\n")[2]
    return bool(
        line.count("{") > line.count("}")
        or (line.count("$") % 2 and _OPEN_DOLLARS.match(line, line.rfind("$")))
        or (paragraph.count("$$") % 2 and not paragraph.endswith("$$"))
    )


def _ends_in(text: str, signs: str) -> bool:
    return text.rstrip("*`\"' \n").endswith(tuple(signs))


def _breaks_off(text: str, sentences: list[str]) -> bool:
    """Whether the last sentence has no full stop, and is incomplete."""
    *earlier, last = sentences
    if _ends_in(text, ".!?$)]}"):
        return False
    if _DANGLING.search(text[-60:]):
        return True
    has_number = any(map(str.isdigit, last))
    if len(text) > _SHORT and earlier and earlier[-1].endswith(".") and not has_number:
        is_remark = ASIDE.match(last) or last.startswith(("This ", "That "))
        return not (is_remark or CONCLUSION.search(last) or CONCLUSION.search(earlier[-1]))
    is_concluded = len(last) < 200 and (_HAS_RESULT.search(last[-120:]) or CONCLUSION.search(last))
    return not is_concluded and (len(text) > _LONG or bool(earlier and _OPEN_SUM.search(last)))


def _is_looping(text: str) -> bool:
    """Whether the reply ends by saying the same thing over and over."""
    previous = text.rfind(text[-_PROBE:], 0, -1)
    period = len(text) - _PROBE - previous
    span = max(_SPAN, _ROUNDS * period)
    return previous >= 0 and span <= len(text) and text[-span:-period] == text[period - span :]
