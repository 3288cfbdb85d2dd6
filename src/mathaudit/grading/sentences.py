"""The answer inside a sentence, and the sentence that closes a reply with no marked answer."""

import re
from itertools import pairwise
from typing import NamedTuple

from mathaudit.grading.headings import SECTION
from mathaudit.text.number_words import BELOW_100, SCALES

# The numbers and formulas of a sentence.
_LATEX = r"\\\((?P<inline>.{1,500}?)\\\)|\\\[(?P<display>.{1,1000}?)\\\]|\$\$(?P<doubled>[^$]++)\$\$"
# A dollar sign is money before an amount and a word, or where more amounts follow.
_MONEY = r"[0-9,.]++[*]*+,? +(?:[A-Za-z]{2}|[-+*/x×=(] ?\$?[0-9][^\\$]*+\$[0-9])"
_DOLLARS = rf"(?<![\\0-9])\$(?!{_MONEY})(?P<dollars>(?:[^$\\]|\\.)++)\$(?![0-9])"
_MATHEMATICAL = r"(?:[0-9π√∞¼-¾]|\bpi\b|\bsqrt|\\[a-z]{2})"
_ATOM = rf"(?:[^\s*0-9π√∞¼-¾]{{0,12}}?{_MATHEMATICAL}(?:[^\s*]|\*(?=[\w(]))*+|[b-zB-HJ-Z](?![\w'’]))"
_OPERATOR = (
    r"(?: ?[-+*/^=×÷·≈≡<>≤≥±] ?| x | (?=[0-9]+/[0-9]|[0-9]{3}\b|\\[a-z]|π|√)"
    r"|(?<=[,({\[]) (?=[^\s()]+[,)\]}]))"
)
_PIECE = re.compile(rf"(?s){_LATEX}|{_DOLLARS}|(?<![^\s*])(?P<bare>{_ATOM}(?:{_OPERATOR}{_ATOM})*+)")
_NUMBER_WORDS = re.compile(rf"(?i)\b(?<!this )(?<!that )(?<!no )(?<!the )(?!one of){BELOW_100}")
_RELATION = re.compile(r"(?<![<>!])=|[≈≡]|\\approx|\\equiv")
_MODULUS = re.compile(r"\s*(?:\\pmod\b|\(mod\b).*")

# The words around one that tell whether it is the answer.
_LEAD = 40

_SCALE = re.compile(rf"(?i) (?:{'|'.join(SCALES)}|dozen|percent|[ap]\.?m\b\.?|and a half)")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_PROSE = re.compile(r"\b[a-z]{2,} [a-z]{2,} ")
_UNIT = re.compile(r"[ *]*(?!or\b|maybe\b)([a-z]+)")
_LISTING = re.compile(r"(?i)(?:[\s*]|[a-z]{2,}(?=,? (?:or|and)\b))*+,?\s*(?:and|or)?[\s*]*")
_CHOICE = re.compile(r"(?i)[\s*,]*(?:[a-z]+,? ){0,2}\(?(?:or|maybe|perhaps|possibly)\b(?: [a-z]+){0,3}[\s*]*")
_RANGE = re.compile(r"(?i)\b(?:between|from|either) $")
_DENIED = re.compile(
    r"(?i)\b(?:not|isn't|never|rather than|instead of|(?:more|less|fewer|greater) than)[ *]*$"
)
_CLAIM = re.compile(
    r"(?i)(?:\b(?:is|are|was|were|be|has|have|had|equals?|equal to|total(?:s|l?ing| of)?|comes to"
    r"|gives(?: us)?"
    r"|leaves|left with|gets?|find|resulting in|costs?|takes?|needs?|spends?|earns?|pays?|makes?"
    r"|(?:remainder|sum|value|profit) of|round\w* (?:up |down )?to)\b"
    r"(?: (?:about|only|exactly|approximately|therefore))?|[:=≈≡])[ *]*$"
)
_CIRCUMSTANCE = re.compile(
    r"(?i)\b(?:after|in|for|over|per|the|all|each|every|with|at|on|by|from|within|during|to|his|her|their|an?"
    r"|of|day|week|step)[ *]+$"
)
_CONDITION = re.compile(
    r"(?i)\b(?:if|since|because|when|where|whose|before|until|to(?= (?!be|the)[a-z]+ ))\b[^,:;=]*$"
)
_OPERAND = re.compile(r"(?:(?!\b(?:so|and|which|when|where|if)\b)[^,;:=])*+=")
_ATTRIBUTE = re.compile(r"[0-9](?:-[a-z]{2}|st|nd|rd|th)|[a-z]\(")

# The last sentences of a reply.
_TAIL = 3_000
_LONG = 1_200
_SENTENCES = 6

_ANNOTATION = re.compile(r"<<[^<>\n]*+>>")
_DISPLAY = re.compile(r"\\\[.{0,1000}?\\\]|\$\$[^$]*+\$\$", re.DOTALL)
_BREAK = re.compile(r"\n|(?:(?<=[.!?])|(?<=[.!?]\*\*))(?<!\bM[rs]\.)(?<!\bMrs\.)(?<!\bDr\.) +(?=[A-Z(*])")
_NUMBERING = re.compile(
    rf"(?i)^(?:[\s*#>-]*+(?:step [0-9]+\**[.:)]|[0-9]+[.)](?= ))|\s*+#++[ *]*+(?:{SECTION}|[0-9]+\.$))"
)
ASIDE = re.compile(
    r"(?i)[\s*(_-]*+(?:of (?:these|those|them|which)|note\b|check\b|verif|to (?:check|verify|confirm)"
    r"|indeed|that is,"
    r"|(?:we|you) can (?:check|verify|confirm)|this (?:includes|matches|checks|confirms|is because|assumes)"
    r"|let me know|i hope|hope |feel free|if you|because|for example|(?:that|this)(?: is|'s) made up)"
)
_CHECKING = re.compile(
    r"(?i)\b(?:(?:we can|let's|to) (?:verify|check|confirm)|(?:check|verification|verify):)"
)
_THEREFORE = re.compile(r"(?i)\b(?:therefore|thus|hence)\b")
CONCLUSION = re.compile(
    r"(?i)\b(?:therefore|thus|hence|so|in total|in all|altogether|overall|answer)\b|\*\*[^*]*[0-9]"
)
_GIVING_UP = re.compile(
    r"(?i)\b(?:(?:can ?not|can't|unable to|impossible to) (?:be )?(?:determine|solve|work|answer|find"
    r"|calculate|tell)"
    r"|not enough information|(?:don't|do not) know|not sure)"
)


class Piece(NamedTuple):
    """A number or formula in a sentence. It is delimited if LaTeX marks where it starts and ends."""

    start: int
    end: int
    text: str
    is_delimited: bool = False

    @property
    def result(self) -> str:
        """Of a worked line, what follows the last sign of equality."""
        return _MODULUS.sub("", _RELATION.split(self.text)[-1]).strip(" '\"") or self.text


class Hedge(Exception):
    """The sentence offers several answers."""


def _pieces_of(sentence: str) -> list[Piece]:
    return [
        _trimmed(found, sentence)
        if found["bare"]
        else Piece(*found.span(), found[found.lastindex or 0].strip(), True)
        for found in _PIECE.finditer(sentence)
    ]


def _numbers_of(sentence: str) -> list[Piece]:
    """The pieces with a numeral, or failing those, the numbers in words."""
    numerals = [p for p in _pieces_of(sentence) if any(c.isnumeric() or c in "π∞" for c in p.text)]
    return numerals or [Piece(*word.span(), word[0]) for word in _NUMBER_WORDS.finditer(sentence)]


def _trimmed(found: re.Match[str], sentence: str) -> Piece:
    """The piece without the punctuation and the unpaired brackets of the prose around it."""
    text = found[0].rstrip(".,;:?\"'" + "!" * (found.end() == len(sentence)))
    if text.endswith(")") and text.count(")") > text.count("(") + text.count("["):
        text = text[:-1]
    is_open = text.startswith("(") and text.count("(") > text.count(")") + text.count("]")
    return Piece(found.start(), found.start() + len(text), text[is_open:])


def number_in(sentence: str, earlier: str, *, announced: bool) -> str | None:
    """The one quantity that a sentence gives. `earlier` is the reply before it."""
    pieces = [piece for piece in _numbers_of(sentence) if not _DENIED.search(_lead(piece, sentence))]
    if not pieces:
        return None
    lead = sentence[: pieces[0].start]
    is_direct = announced and len(lead.split()) <= 1 and not _CIRCUMSTANCE.search(lead)
    if len(pieces) == 1 or (is_direct and "=" not in sentence[pieces[0].end :]):
        chosen = 0
    else:
        chosen = max(range(len(pieces)), key=lambda place: (_weight(pieces[place], sentence, earlier), place))
    for first, second in pairwise(pieces[max(0, chosen - 1) : chosen + 2]):
        if _offers_both(first, second, sentence, announced):
            raise Hedge(f"{first.text}, {second.text}")
    scale = _SCALE.match(sentence, pieces[chosen].end)
    return pieces[chosen].result + (scale[0] if scale else "")


def mathematics_in(sentence: str, *, announced: bool) -> str | None:
    """The formula that a sentence gives, or the list of them. An announced answer may also be words."""
    pieces = _pieces_of(sentence)
    delimited = [piece for piece in pieces if piece.is_delimited]
    if announced and not delimited and not (pieces and _PROSE.search(sentence)):
        return sentence
    groups: list[list[Piece]] = []
    for piece in delimited or pieces:
        if groups and _LISTING.fullmatch(sentence, groups[-1][-1].end, piece.start):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    if not groups:
        return None
    claimed = [group for group in groups if _CLAIM.search(_lead(group[0], sentence))]
    group = groups[0] if announced and groups[0][0].start < 3 else (claimed or groups)[-1]
    return ", ".join(piece.text for piece in group)


def _lead(piece: Piece, sentence: str) -> str:
    return sentence[max(0, piece.start - _LEAD) : piece.start]


def _weight(piece: Piece, sentence: str, earlier: str) -> int:
    """How likely the piece is the point of its sentence, and not an operand or a circumstance."""
    lead, number = _lead(piece, sentence), piece.result.strip("\\$%")
    is_worked = bool(_RELATION.search(piece.text) or lead.endswith("= "))
    is_claimed = is_worked or bool(_CLAIM.search(lead))
    is_operand = not is_worked and _OPERAND.match(sentence, piece.end)
    is_aside = lead.count("(") > lead.count(")") or (sentence[piece.start] == "(" and lead[-2:-1].isdigit())
    # Each is non-empty where the number was a result, and empty where it was merely given.
    mentions = re.findall(rf"(= ?[\\$*]*)?(?<![0-9.,]){re.escape(number)}(?![0-9]|[.,][0-9])", earlier)
    return (
        12 * any(bold.start() <= piece.start and piece.end <= bold.end() for bold in _BOLD.finditer(sentence))
        + 4 * is_claimed
        + (1 if is_worked else 3 - 2 * is_claimed if any(mentions) else -bool(mentions))
        - 3 * bool(not is_claimed and _CIRCUMSTANCE.search(lead))
        - 4
        * bool(
            _CONDITION.search(lead) and not (is_worked and number[:1].isdigit() and piece.text[:1].isdigit())
        )
        - 6 * bool(is_operand or is_aside or _ATTRIBUTE.search(number))
    )


def _offers_both(first: Piece, second: Piece, sentence: str, announced: bool) -> bool:
    if first.result.strip("$\\") == second.result.strip("$\\") or sentence[second.start] == "(":
        return False
    between, lead = sentence[first.end : second.start], _lead(first, sentence)
    if _CHOICE.fullmatch(between):
        # "120 minutes, or 2 hours" and "1/4 or 25%" say the same thing twice.
        ours, theirs = (_UNIT.match(sentence, piece.end) for piece in (first, second))
        same_unit = not ours or (theirs is not None and ours[1] == theirs[1])
        return same_unit and all((sign in first.result) == (sign in second.result) for sign in "%/")
    if between.strip() in ("and", "to") and _RANGE.search(lead):
        return True
    is_listed = between.strip(" *") in (",", "and", ", and", "to", "") and not _RELATION.search(second.text)
    return is_listed and (announced or bool(_CLAIM.search(lead)))


def last_sentences(text: str) -> list[str]:
    """The last few sentences, with displayed formulas kept whole."""
    tail = _ANNOTATION.sub("", text[-_TAIL:])
    tail = _DISPLAY.sub(lambda display: display[0].replace("\n", " "), tail)
    sentences = (_NUMBERING.sub("", sentence).strip() for sentence in _BREAK.split(tail))
    return [sentence for sentence in sentences if sentence.strip("`*_-#}{ ")][-_SENTENCES:]


def closing_candidates(text: str) -> list[str]:
    """The sentences that may hold the answer, likeliest first."""
    check = _CHECKING.search(text, max(0, len(text) - _LONG))
    if check and "=" in text[: check.start()] and not _THEREFORE.search(text, check.end()):
        text = text[: check.start()]
    sentences = last_sentences(text)
    if sentences and _GIVING_UP.search(sentences[-1]):
        return []
    said = [s for s in reversed(sentences) if not ASIDE.match(s) and not s.endswith("?")][:3]
    said = [sentence for sentence in said if any(map(str.isdigit, sentence))] or said[:1]
    is_breakdown = len(said) > 1 and "=" not in said[0] and not CONCLUSION.search(said[0])
    if is_breakdown and CONCLUSION.search(said[1]) and ("**" in said[1] or len(_numbers_of(said[0])) > 1):
        return said[1:]
    return said
