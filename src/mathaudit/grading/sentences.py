"""The answer inside one sentence."""

import re
from itertools import pairwise

from mathaudit.grading.pieces import RELATION, Piece, numbers_of, pieces_of

_LEAD = 40

_SCALE = re.compile(
    r"(?i) (?:hundred|thousand|million|billion|trillion|dozen|percent|[ap]\.?m\b\.?|and a half)"
)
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


class Hedge(Exception):
    """The sentence offers several answers."""


def number_in(sentence: str, earlier: str, *, announced: bool) -> str | None:
    """The one quantity that a sentence gives. `earlier` is the reply before it."""
    pieces = [piece for piece in numbers_of(sentence) if not _DENIED.search(_lead(piece, sentence))]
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
    pieces = pieces_of(sentence)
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
    is_worked = bool(RELATION.search(piece.text) or lead.endswith("= "))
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
    is_listed = between.strip(" *") in (",", "and", ", and", "to", "") and not RELATION.search(second.text)
    return is_listed and (announced or bool(_CLAIM.search(lead)))
