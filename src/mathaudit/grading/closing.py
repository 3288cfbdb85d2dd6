"""The sentence that closes a reply with no marked answer, and whether the reply was finished at all."""

import re

from mathaudit.grading.pieces import numbers_of

_TAIL = 3_000
_LONG = 1_200
_SENTENCES = 6

_ANNOTATION = re.compile(r"<<[^<>\n]*+>>")
_DISPLAY = re.compile(r"\\\[.{0,1000}?\\\]|\$\$[^$]*+\$\$", re.DOTALL)
_BREAK = re.compile(r"\n|(?:(?<=[.!?])|(?<=[.!?]\*\*))(?<!\bM[rs]\.)(?<!\bMrs\.)(?<!\bDr\.) +(?=[A-Z(*])")
_NUMBERING = re.compile(r"(?i)^[\s*#>-]*+(?:step [0-9]+\**[.:)]|[0-9]+[.)](?= ))")
_ASIDE = re.compile(
    r"(?i)[\s*(_-]*+(?:of (?:these|those|them|which)|note\b|check\b|verif|to (?:check|verify|confirm)"
    r"|indeed|that is,"
    r"|(?:we|you) can (?:check|verify|confirm)|this (?:includes|matches|checks|confirms|is because|assumes)"
    r"|let me know|i hope|hope |feel free|if you|because|for example|(?:that|this)(?: is|'s) made up)"
)
_CHECKING = re.compile(
    r"(?i)\b(?:(?:we can|let's|to) (?:verify|check|confirm)|(?:check|verification|verify):)"
)
_THEREFORE = re.compile(r"(?i)\b(?:therefore|thus|hence)\b")
_CONCLUSION = re.compile(
    r"(?i)\b(?:therefore|thus|hence|so|in total|in all|altogether|overall|answer)\b|\*\*[^*]*[0-9]"
)
_PLANNING = re.compile(
    r"(?i)[\s*]*+(?:(?:but )?wait\b|hmm|let me (?!know)|let's|let us|(?:now|next|first|then),? (?:i|we|let)\b"
    r"|(?:i|we) (?:still )?(?:need|have) to (?:find|count|work|calculate|compute|add|subtract|check|figure))"
)
_GIVING_UP = re.compile(
    r"(?i)\b(?:(?:can ?not|can't|unable to|impossible to) (?:be )?(?:determine|solve|work|answer|find"
    r"|calculate|tell)"
    r"|not enough information|(?:don't|do not) know|not sure)"
)
_DANGLING = re.compile(
    r"(?i)(?:[-+/×÷=,:({\[\\^]|[^*] \*|<<[^>]*|\b(?:and|or|but|then|the|a|an|of|to|is|are|so|we|i"
    r"|with|that|which|by"
    r"|because|if|for|from|plus|minus|equals|be|will|need|still|she|he|they))$"
)
_HAS_RESULT = re.compile(r"(?:=|\bis|\bare|\bget|:) ?[^\s0-9]*+[0-9]\S*+(?: [A-Za-z/]+){0,6}\.?$")
_OPEN_SUM = re.compile(r" [-+*/] ?[0-9.]+$")
_TRAILING_OFF = re.compile(r"[^0-9.](?:\.\.\.|…)$")
_JSON = re.compile(r'\s*+(?:```(?:json)?\s*+)?\{\s*+"')


def sentences_of(text: str) -> list[str]:
    """The last ones, with displayed formulas kept whole."""
    tail = _ANNOTATION.sub("", text[-_TAIL:])
    tail = _DISPLAY.sub(lambda display: display[0].replace("\n", " "), tail)
    sentences = (_NUMBERING.sub("", sentence).strip() for sentence in _BREAK.split(tail))
    return [sentence for sentence in sentences if sentence.strip("`*_-#}{ ")][-_SENTENCES:]


def is_unfinished(text: str) -> bool:
    text = text.rstrip()
    if not (sentences := sentences_of(text)):
        return False
    last = sentences[-1]
    has_result = bool(_HAS_RESULT.search(last[-120:]))
    if last.count("{") > last.count("}") or (_JSON.match(text) and not text.rstrip("` \n").endswith("}")):
        return True
    if (_PLANNING.match(last) and not has_result) or _TRAILING_OFF.search(text[-10:]):
        return True
    if text.rstrip("*`\"' \n")[-1:] in tuple(".!?$)]}"):
        return False
    if _DANGLING.search(text[-60:]):
        return True
    is_concluded = len(last) < 200 and (has_result or _CONCLUSION.search(last))
    return not is_concluded and (len(text) > _LONG or (len(sentences) > 1 and bool(_OPEN_SUM.search(last))))


def closing_candidates(text: str) -> list[str]:
    """The sentences that may hold the answer, likeliest first."""
    check = _CHECKING.search(text, max(0, len(text) - _LONG))
    if check and "=" in text[: check.start()] and not _THEREFORE.search(text, check.end()):
        text = text[: check.start()]
    sentences = sentences_of(text)
    if sentences and _GIVING_UP.search(sentences[-1]):
        return []
    said = [s for s in reversed(sentences) if not _ASIDE.match(s) and not s.endswith("?")][:3]
    said = [sentence for sentence in said if any(map(str.isdigit, sentence))] or said[:1]
    is_breakdown = len(said) > 1 and "=" not in said[0] and not _CONCLUSION.search(said[0])
    if is_breakdown and _CONCLUSION.search(said[1]) and ("**" in said[1] or len(numbers_of(said[0])) > 1):
        return said[1:]
    return said
