"""Whether a reply stands by its answer: boxes that it denies, hedges, takes back or leaves unfinished."""

import re

from mathaudit.grading.equivalence import canonical, count_values
from mathaudit.grading.sentences import Hedge
from mathaudit.grading.values import plain_value
from mathaudit.text.latex import Box, boxes_in, side_by_side, unclosed_box

# How far from a box the words about it are sought.
_NEAR = 80
_GAP = 240

# The delimiters of a formula, and the name of a value, that stand between a box and the prose around it.
_OPENING = r"(?:[\s$*:]|\\[(\[]|\\displaystyle|\b[a-zA-Z] ?=)*+"
_CLOSING = r"(?:[ $*]|\\[)\]])*+"
_FAULTY = (
    r"(?:(?:is|was|'s|’s|seems|looks|(?:must|would|can|turns out to) be)(?: \w+ly| just| also)? "
    r"(?:wrong|incorrect|false|invalid|impossible|mistaken|ruled out"
    r"|an? (?:\w+ )?(?:mistake|error|slip|miscount|typo))"
    r"|(?:(?:is|was|'s|’s) not|isn't|wasn't|(?:can ?not|can't) be|does(?: not|n't) (?:seem|look))"
    r"(?: quite)? (?:right|correct|valid|it\b|(?:the|my) (?:\w+ )?(?:answer|result|solution))"
    r"|does(?: not|n't) (?:work|hold|fit))"
)
_DENIED_BEFORE = re.compile(
    r"(?i)(?:(?:\b(?:not|cannot|never|neither|nor)|n['’]t)"
    r"(?: (?:be|equals?|to|get|give|just|come|add up|amount|result in"
    r"|\w+(?<!on)ly|(?:think|believe|say|claim)(?: that)?"
    r"(?: (?:it|the \w+)(?: is|'s))?)){0,4}"
    r"|\b(?:rather than|instead of|rule[sd]? out|reject|(?:anything|everything) but|other than)"
    r"|\b(?:(?:wrong|incorrect|false|a mistake) to \w+|not (?:true|the case)|no way|false(?= that))"
    r"(?: that)?(?: (?:it|the \w+(?: \w+)?) (?:is|equals|(?:can|could) be))?"
    rf"|\b(?:wrong|incorrect) (?:answer|value|result)(?: is| would be| of)?|\\neq?|≠){_OPENING}\Z"
)
_DENIED_AFTER = re.compile(
    rf"(?i){_CLOSING}(?:(?:[a-z]+ )?{_FAULTY}|,? but (?:it is(?: not|n't)|it's not)[.,;])"
)

_DOUBT = re.compile(
    r"(?i)\b(?:maybe|perhaps|possibly|probably|alternatively|otherwise|depending|if not|candidates?"
    r"|(?:equally|less|more|most) (?:likely|plausible|possible)|also (?:be|possible|plausible)"
    r"|(?:might|may|could)(?: \w+){0,2} be(?! (?!either|possible|right|correct)[a-z]{2})|one of these"
    r"|(?:another|other|second) (?:possib|option|guess)\w*|possible answers"
    r"|(?:one|another) (?:reading|interpretation)"
    r"|(?:can ?not|can't|unable to) (?:decide|tell|choose)|not sure|unsure|torn between)\b"
)
_CONDITION = re.compile(r"(?i)\b(?:if|assuming)\b")
_OR = re.compile(rf"(?i)\A{_CLOSING}(?:[a-z]+ ){{0,2}}or\b|[,;.(—] *or\b")
_BULLET = re.compile(rf"{_CLOSING}[.,;]?(?:\s++(?:[-•]|[0-9]{{1,2}}[.)])|/) ++{_OPENING}")
_LABEL = re.compile(r"\b([a-zA-Z](?:_\w)?) ?= ?\$?\Z")
_UNIT = re.compile(rf"{_CLOSING}(?!(?:or|and|if|but|maybe|perhaps)\b)([a-z]+|\\?%)")
_NUMBER = r"-?[0-9]++(?:[.,/][0-9]++)*+"
_MAYBE = r"(?: (?:maybe|perhaps|possibly|else|it (?:might|may|could) be))"
_RIVAL_AFTER = re.compile(
    rf"(?i){_CLOSING}[,(]? ?(?:or{_MAYBE}?|(?:but |though |although )?(?:it (?:might|may|could)(?: also)? be"
    rf"|maybe|perhaps|possibly)) {_OPENING}({_NUMBER}){_CLOSING}(?:[.,;)\n]|\Z)"
)
_RIVAL_BEFORE = re.compile(
    rf"(?i)(?:(either|maybe|perhaps|(?:might|may|could) be) {_OPENING})?(?<![0-9.,/])({_NUMBER}){_CLOSING}"
    rf",? ?or(?(1){_MAYBE}?|{_MAYBE}){_OPENING}\Z"
)

_TURN = r"\b(?:wait|actually|oops|hmm+|hold on|sorry|no(?=[,!.—])|on (?:second thoughts?|reflection))\b"
_SECOND_LOOK = re.compile(rf"(?i){_TURN}|\b(?:re-?|double-)?check")
_DISOWNED = re.compile(
    r"(?i)(?<!\bif )(?<!whether )(?<!earlier )(?<!earlier, )(?<!because )(?<!since )\b(?:"
    rf"(?P<pronoun>that|this|it|which) ?{_FAULTY}"
    rf"|(?:that|this|my|our|the (?:above|boxed|previous)) (?:\w+ )?(?:answer|result|value|box) {_FAULTY}"
    r"|(?:i|we)(?:'ve| have)? (?:made an? (?:\w+ )?(?:mistake|error|slip)|mis(?:counted|calculated|read)"
    r"|(?:was|were|am) (?:wrong|mistaken)|retract|withdraw|take (?:that|it|this) back|no longer)"
    r"|my (?:mistake|bad)\b|(?:scratch|ignore|disregard|strike) (?:that|this|the above)\b|correction:)"
)
# These withdraw an answer only if another number is then stated.
_OMISSION = r"\b(?:forg[eo]ts?|ignore[sd]|missed|misses|overlook\w*|(?:double|over|under)[- ]?count\w*)\b"
_MISGIVING = re.compile(
    rf"(?i)(?:{_TURN})(?![^.\n]{{0,40}}(?:check|verif|confirm|also))|{_OMISSION}|\bbut (?=\w+ should be)"
    r"|\b(?:real|actual|true|right|correct(?:ed)?) (?:answer|value|total|result|count)"
    r"(?= (?:is|\w+ be)[ $*(]++[-0-9\\])"
)
_STATED = re.compile(
    r"(?i)(?:\b(?:is|are|be|has|have|gets?|gives|leaves|makes?(?: it| that)?|comes to|meant?)|['’]s)"
    r"(?: actually| really| only)?(?:[ $*]|\\[(\[]){1,6}(?:-?[0-9]|\\[a-z])"
)
_UPHELD = re.compile(
    r"(?i)\byes\b|\b(?<!what )(?<!which )(?:is|was|seems|looks|(?<=[a-z])'s)(?: indeed| still)? "
    r"(?:right|correct|fine)\b"
    r"|\b(?:stands|checks out|holds|confirmed|makes sense|unchanged|(?:does not|doesn't) (?:change|affect))\b"
)
_CONCLUDED = re.compile(r"(?i)\b(?:so|therefore|thus|hence|still|indeed|after all)\b")
_SUPERSEDED = re.compile(
    rf"(?i){_TURN}|{_FAULTY}|{_OMISSION}"
    r"|\b(?:mistake|error|slip|fix|fixing|correct(?:ion|ing|ed)|instead|extraneous"
    r"|reject(?:ed)?|discard(?:ed)?|fails|re(?:do|count|comput|calculat)\w*"
    r"|the only|(?:real|actual|true|right|correct) (?:answer|value|total|result))\b"
)
_ANNOUNCING = re.compile(r"(?i)\b(?:so|thus|therefore|the|final|answer|is)\b|[\W_]")


def without_denied(text: str) -> tuple[str, set[str]]:
    """The text without the boxes that it denies, and the values of those that no later box restores."""
    kept, values, start = [], set(), 0
    for box in boxes_in(text):
        if _DENIED_BEFORE.search(_before(text, box)) or _DENIED_AFTER.match(text, box.end, box.end + _NEAR):
            kept.append(text[start : box.start])
            values.add(canonical(box.content))
            start = box.end
        elif values:
            values.discard(canonical(box.content))
    return "_".join([*kept, text[start:]]), values


def boxed_answer(text: str, count: int) -> str | None:
    """What the last box says, with those that belong to it. `count` is how many values are sought."""
    if not (boxes := boxes_in(text)):
        return None
    chosen = side_by_side(text, boxes)
    is_partial = 0 < _count(chosen) < count
    for earlier in reversed(boxes[: -len(chosen)]):
        gap = text[earlier.end : chosen[0].start]
        is_part = is_partial and (_count(chosen) < count or "\n\n" not in gap)
        if _SUPERSEDED.search(gap) or not (is_part or _is_alternative(text, earlier, chosen[0])):
            break
        chosen.insert(0, earlier)
    contents = _contents(chosen)
    if len(contents) == 1:
        _refuse_rival(text, chosen[-1])
    elif _DOUBT.search(text, max(0, chosen[0].start - _NEAR), chosen[-1].end + _NEAR):
        values = set(map(plain_value, contents))
        if count > 1 or (len(values) > 1 and None not in values):
            raise Hedge(", ".join(contents))
    names = [label[1] for box in chosen if (label := _LABEL.search(_before(text, box)))]
    if count > 1 and len(set(names)) == len(chosen) > 1:
        return ", ".join(f"{name} = {box.content}" for name, box in zip(names, chosen, strict=True))
    return ", ".join(contents)


def taken_back(text: str, end: int, answer: str) -> int | None:
    """Where the reply goes on after it withdraws the answer that ends at `end`, if it does."""
    for found in _DISOWNED.finditer(text, end):
        between = text[end : found.start()] if found.start() - end < 4 * _GAP else "0"
        # After another number, "that is wrong" speaks of that one.
        if not found["pronoun"] or not any(map(str.isdigit, between)) or _SECOND_LOOK.search(between):
            return None if _is_upheld(text, found.end(), answer) else found.end()
    if (misgiving := _MISGIVING.search(text, end, end + _GAP)) and not _UPHELD.search(text, end):
        rest = text[misgiving.end() :]
        stated = list(_STATED.finditer(rest))
        # One who admits an omission names the old answer only to add to it.
        is_admitted = stated and re.search(_OMISSION, text[end : end + _GAP])
        if stated and not _ends_on(rest[stated[-1].start() :] if is_admitted else rest, answer):
            return misgiving.end()
    return None


def is_restored(rest: str) -> bool:
    """Whether what follows a retraction concludes with its number, and does not just speak of it."""
    return bool(_UPHELD.search(rest) or _CONCLUDED.search(rest))


def is_overtaken(text: str, end: int, answer: str) -> bool:
    """Whether the reply stops in a later box, which is not just the answer said again."""
    if not (box := unclosed_box(text)) or box.start < end:
        return False
    gap = text[end : box.start]
    if _SUPERSEDED.search(gap) or not _begins(answer, box.content):
        return True
    is_repeated = _before(text, box)[-12:].lower() in text[:end].lower()
    return not (box.content or is_repeated or not _ANNOUNCING.sub("", gap))


def _begins(answer: str, start: str) -> bool:
    whole, part = (re.sub(r"\s|(?<=\\)[dt](?=frac)", "", each) for each in (answer, start.rstrip("$. ")))
    return whole.startswith(part)


def _is_upheld(text: str, start: int, answer: str) -> bool:
    """Whether the reply comes back to its answer, and offers no other number."""
    rest = text[start:]
    return bool(_UPHELD.search(rest)) and not any(map(str.isdigit, rest.replace(answer, "")))


def _ends_on(text: str, answer: str) -> bool:
    """Whether the last sentence that has a number names the answer."""
    sentences = [each for each in re.split(r"\.\s|\n", text[-4 * _GAP :]) if any(map(str.isdigit, each))]
    named = rf"(?<![0-9.])(?<!not ){re.escape(answer)}(?!\.?[0-9])"
    return any(re.search(named, last) for last in sentences[-1:])


def _count(boxes: list[Box]) -> int:
    return sum(map(count_values, _contents(boxes)))


def _before(text: str, box: Box) -> str:
    return text[max(0, box.start - _NEAR) : box.start]


def _contents(boxes: list[Box]) -> list[str]:
    return list(dict.fromkeys(box.content for box in boxes))


def _is_alternative(text: str, first: Box, second: Box) -> bool:
    """Whether two boxes are offered for one thing, and the second is no further step."""
    gap = text[first.end : second.start]
    if len(gap) > _GAP or re.search(r"(?i)\b(?:therefore|thus|hence)\b", gap):
        return False
    units = [unit[1] for box in (first, second) if (unit := _UNIT.match(text, box.end))]
    if (_OR.search(gap) and len(set(units)) < 2) or _BULLET.fullmatch(gap):
        return True
    if "final" in gap.lower():
        return False
    before = re.split(r"\n\n", _before(text, first))[-1]
    passage = f"{before} {gap} {text[second.end : second.end + _NEAR]}"
    return bool(_DOUBT.search(passage)) or ("=" not in gap and len(_CONDITION.findall(passage)) > 1)


def _refuse_rival(text: str, box: Box) -> None:
    """Raise Hedge if a number outside the box is offered in its place."""
    found = _RIVAL_AFTER.match(text, box.end, box.end + _NEAR) or _RIVAL_BEFORE.search(_before(text, box))
    if not found or "%" in box.content:
        return
    rival = found[found.re.groups]
    values = plain_value(box.content), plain_value(rival)
    # A decimal beside a fraction is its approximation.
    is_rounded = "." in rival and "." not in box.content and not box.content.lstrip("-").isdigit()
    if None not in values and values[0] != values[1] and not is_rounded:
        raise Hedge(f"{box.content}, {rival}")
