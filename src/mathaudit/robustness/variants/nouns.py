"""Read what each number of a question counts, and whose it is. What is not plain to read is left out."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mathaudit.robustness.variants.slots import Slot, is_plain, slot_at
from mathaudit.text.mentions import mentions_in
from mathaudit.text.number_words import CARDINALS, COUNTS
from mathaudit.text.units import unit_names

Sort = Literal["things", "people", "money", "percent", "times", "age", "time", "length", "weight", "measure"]

FUNCTION_WORDS = frozenset(
    """a an the this that these those each every all both some any no another other others such his her hers
    its their theirs my our ours your yours he she it they we you i him them us who whom whose which what how
    when where why while if unless because since so then than as and or but not nor of in on at to for from by
    with without into onto over under per out up down off about after before during between through across
    around towards toward until plus minus versus is are was were be been being am has have had do does did
    can could will would should may might must also only just still now already always sometimes perhaps more
    less fewer many much most there here today yesterday tomorrow ago left last next yet too again together
    twice half times himself herself themselves besides afterwards upstairs downstairs""".split()
)
_IRREGULAR = dict(
    pair.split(":")
    for pair in """people:person children:child grandchildren:grandchild men:man women:woman feet:foot
    teeth:tooth geese:goose mice:mouse oxen:ox cacti:cactus dice:die fish:fish goldfish:goldfish sheep:sheep
    deer:deer shrimp:shrimp trout:trout salmon:salmon loaves:loaf leaves:leaf shelves:shelf knives:knife
    wolves:wolf calves:calf scarves:scarf halves:half lives:life buses:bus potatoes:potato tomatoes:tomato
    mangoes:mango heroes:hero volcanoes:volcano mosquitoes:mosquito dominoes:domino quizzes:quiz
    cookies:cookie brownies:brownie movies:movie pies:pie ties:tie calories:calorie smoothies:smoothie
    zombies:zombie hoodies:hoodie veggies:veggie selfies:selfie quiches:quiche
    buffaloes:buffalo thermoses:thermos""".split()
)
PEOPLE = frozenset(
    """person child grandchild man woman kid boy girl adult student pupil friend guest worker employee
    customer player member teacher parent passenger visitor classmate coworker colleague brother sister
    sibling son daughter cousin nephew niece neighbor client patient doctor nurse senior junior grader
    tourist camper scout athlete runner dancer singer musician soldier resident citizen voter volunteer
    participant contestant attendee spectator fan follower subscriber teenager toddler baby lady male female
    driver farmer chaperone applicant candidate professional builder painter relative teammate shopper swimmer
    policeman fisherman freshman sophomore officer guard artist actor chef waiter manager individual
    roommate surfer butcher buyer sailor racer partner coach helper hunter kindergartner backer""".split()
)
_UNITS: dict[Sort, set[str]] = {
    "money": {"dollar", "cent", "euro", "buck", "peso", "rupee"},
    "time": unit_names("time") | {"night", "decade", "min", "hr", "sec"},
    "length": unit_names("length") | {"foot", "km", "cm", "mm", "ft", "m"},
    "weight": unit_names("weight") | {"kg", "lb", "oz", "g"},
    "measure": unit_names("volume", "area", "data") | {"ml", "mb", "gb", "mph", "degree", "calorie", "watt"},
}
_SHORT_UNITS = {"km", "cm", "mm", "ft", "m", "kg", "oz", "g", "ml", "mb", "gb", "mph", "lb"}
_SENTENCE_BREAK = re.compile(
    r"(?<!\bM[rst]\.)(?<!\bMrs\.)(?<!\b[DSJ][rt]\.)(?<!\.[a-zA-Z]\.)(?<!\b[A-Z]\.)(?<=[.!?])\s+(?=[A-Z\d$(])"
)
_WORDS_AFTER = re.compile(r"(?: [A-Za-z]+(?:-[A-Za-z]+)*(?![\w'’-])){1,5}")
_PLURAL = re.compile(r"[A-Za-z][^siu\W]s\Z|(?:kiw|tax|sk|zucchin)is\Z")
_SIGN = re.compile(r"[$€£] ?\Z")
_PERCENT = re.compile(r" ?%| per ?cent\b")
_PER = re.compile(r",? ?(?:(?:per|an?|each|every|for each|for every|in each|on each) |/ ?)([a-z]+)")
_EACH = re.compile(r"(?i)\b(?:each|every|per|apiece|daily|weekly|monthly|hourly)\b")
_COMPARED = re.compile(
    r" (?:more|less|fewer|extra|additional|times as|as m|(?:old|young|tall|short|long|heavi|light|fast|slow"
    r"|cheap|high|low|earli|lat|farth|furth|bigg|small|larg|wid|deep)er\b|ago\b)"
)
_SUBJECT = re.compile(
    r"\b(?P<owner>(?:(?:Mrs?|Ms|Dr)\.? )?[A-Z][a-z]+|he|she|they)"
    r"(?: (?:also|then|already|only|now|just|still|currently|initially|usually|originally))?"
    r" (?P<verb>[a-z]+)(?: (?:up|out|away|a total of|about|exactly|only))? [$€£]?\Z"
)
_NO_SUBJECT_AFTER = re.compile(
    r"(?:(?i:\b(?:the|an?|of|in|on|at|to|for|than|as|with))|(?:[A-Z][a-z]+,?|\b(?:[Hh]is|[Hh]er) \w+) and) \Z"
)
_NOT_VERBS = FUNCTION_WORDS - {"has", "have", "had", "is", "was", "did", "does"}


class Counted(NamedTuple):
    """A number of a question, as in `Ann buys 3 large bags of rice a week`."""

    slot: Slot
    sort: Sort
    plural: str
    """`large bags`; for a price, `dollars`."""
    singular: str
    """`large bag`."""
    of: str
    """`rice`, or nothing."""
    per: str
    """`week`; `each` if its sentence makes it a rate in another way; or nothing."""
    owner: str
    """`Ann`, or `he`, `she` or `they`: the subject, if the number is the object of its verb."""
    verb: str
    """`buys`, if there is an owner."""
    is_compared: bool
    """Whether it is a difference or a factor, as in `3 more bags` and `3 years older`."""
    end: int
    """Where `rice` ends."""

    @property
    def head(self) -> str:
        """`bags`."""
        return self.plural.rpartition(" ")[2]

    @property
    def unit(self) -> str:
        """`bag`."""
        return self.singular.rpartition(" ")[2]

    def phrase(self, is_one: bool = False) -> str:
        """`large bags of rice`."""
        return (self.singular if is_one else self.plural) + (f" of {self.of}" if self.of else "")


def sentences_of(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence."""
    breaks = list(_SENTENCE_BREAK.finditer(text))
    starts, ends = [0, *(one.end() for one in breaks)], [*(one.start() for one in breaks), len(text)]
    return list(zip(starts, ends, strict=True))


def singular_of(word: str) -> str | None:
    """None if the word does not look like a plural."""
    if word.lower() in _IRREGULAR:
        return _IRREGULAR[word.lower()]
    if word.lower() in FUNCTION_WORDS or not _PLURAL.search(word):
        return None
    return re.sub(r"(?<=[^aeiou])ies\Z", "y", re.sub(r"(?:(?<=ch|sh|ss)|(?<=x))es\Z|(?<!ie)s\Z", "", word))


def counted_in(question: str) -> Iterator[Counted]:
    """Each plain number whose noun can be read, in the order of the text."""
    for start, end in sentences_of(question):
        for mention in mentions_in(question[start:end]):
            first, last = start + mention.start, start + mention.end
            percent = _PERCENT.search(question, first, last)
            bare = next(mentions_in(question[first : percent.start()]), mention) if percent else mention
            slot = slot_at(question, first, percent.start() if percent else last, bare.value)
            if is_plain(slot) and (
                counted := _counted(slot, question[start:first], question[slot.end : end])
            ):
                yield counted


def _counted(slot: Slot, before: str, after: str) -> Counted | None:
    if re.search(r"[\w#:/-]\Z", before) or not (noun := _noun(slot, before, after)):
        return None
    sort, plural, singular, length = noun
    of = _substance(after[length:]) if sort not in ("money", "percent") else ""
    rest = after[length + (len(f" of {of}") if of else 0) :]
    if sort == "time" and re.match(r" (?:old|younger|of age)", rest):
        sort = "age"
    per = _PER.match(rest)
    subject = _SUBJECT.search(before)
    if subject and (
        subject["verb"] in _NOT_VERBS
        or subject["owner"].lower() in FUNCTION_WORDS - {"he", "she", "they"}
        or _NO_SUBJECT_AFTER.search(before[: subject.start()])
    ):
        subject = None
    owner = subject["owner"] if subject else ""
    return Counted(
        slot,
        sort,
        plural,
        singular,
        of,
        per=per[1]
        if per and per[1] not in FUNCTION_WORDS
        else "each"
        if _EACH.search(before + after)
        else "",
        owner=owner.lower() if owner in ("He", "She", "They") else owner,
        verb=subject["verb"] if subject else "",
        is_compared=bool(_COMPARED.match(after) or _COMPARED.match(rest)),
        end=slot.end + len(after) - len(rest),
    )


def _noun(slot: Slot, before: str, after: str) -> tuple[Sort, str, str, int] | None:
    """The sort, plural and singular of what follows a number, and how many characters that takes."""
    if re.match(r"(?:\\%)?\$", after):  # In `$4$`, the signs are LaTeX's.
        return None
    if sign := _SIGN.search(before):
        name = {"$": "dollar", "€": "euro", "£": "pound"}[sign[0][0]]
        return "money", f"{name}s", name, 0
    if percent := _PERCENT.match(after):
        return "percent", "percent", "percent", percent.end()
    if re.match(r" times\b", after):
        return "times", "times", "time", len(" times")
    found = _WORDS_AFTER.match(after)
    if not found or slot.number == 1 or re.search(r"(?i)\b(?:an?|each|one) \Z", before):
        return None
    words = found[0].split()
    first = int(words[0] in ("more", "fewer", "less", "other", "extra", "additional"))
    for at, word in enumerate(words[first:], first):
        singular = word if word.lower() in _SHORT_UNITS else singular_of(word)
        following = words[at + 1] if at + 1 < len(words) else "."
        sort = _sort(singular or word)
        if word.lower() in FUNCTION_WORDS or word.lower().removesuffix("s") in {*CARDINALS, *COUNTS}:
            return None
        if not singular and sort not in ("things", "people"):  # `5 gallon jugs`
            return None
        if singular and singular_of(following) and sort == "things" and not _is_verb(following):
            continue  # `5 sports cars`
        if singular:
            kept = words[first:at]
            return (
                sort,
                " ".join([*kept, word]),
                " ".join([*kept, singular]),
                len(" ".join(["", *words[: at + 1]])),
            )
    return None


def _is_verb(word: str) -> bool:
    return word in ("costs", "weighs", "takes", "makes", "holds", "contains", "needs", "requires", "sells")


def _sort(singular: str) -> Sort:
    word = singular.lower()
    return "people" if word in PEOPLE else next((sort for sort in _UNITS if word in _UNITS[sort]), "things")


def _substance(rest: str) -> str:
    """What follows `of`, if it is one or two words that plainly end their phrase."""
    found = rest.startswith(" of ") and _WORDS_AFTER.match(rest, len(" of"))
    words = found[0].split() if found else []
    length = next((at for at, word in enumerate(words) if word.lower() in FUNCTION_WORDS), len(words))
    if length == 2 and (singular_of(words[0]) or _is_verb(words[1]) or words[1].endswith(("ly", "ed"))):
        length = 1
    return " ".join(words[:length]) if length <= 2 and set(words[:length]).isdisjoint(CARDINALS) else ""
