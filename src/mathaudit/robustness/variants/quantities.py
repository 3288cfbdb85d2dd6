"""Read what may be said of a number of a question: that it is a price, a walk, a stock of fruit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mathaudit.robustness.variants.facts import words_of
from mathaudit.robustness.variants.lexicon import KIN, NOUN_CLASSES, TANGIBLE, VERBS
from mathaudit.robustness.variants.nouns import FUNCTION_WORDS, Counted, counted_in, sentences_of

_HAVING = {"has", "had", "owns", "owned"}
_PERIODS = set("second minute hour day night week month year".split())
_PAST = re.compile(
    r"\b(?:was|were|had|did|bought|sold|made|spent|got|gave|took|ate|drank|found|drove|ran|swam|saw|won|lost"
    r"|caught|brought|paid|went|wrote|sent|grew|kept|came|rode|flew|threw|built|told|fell|[a-z]{2,}[^e\W]ed)\b"
)
_PRESENT = re.compile(
    r"\b(?:is|are|has|have|does|can|will|costs|buys|sells|makes|takes|needs|wants|gets|pays)\b"
)
_UNREAL = re.compile(
    r"(?i)\b(?:can|could|will|must|should|(?:is|are) able|going to|ha(?:s|ve|d) to"
    r"|goal|enough|(?:room|space) for|maximum|capacity|recipe|supposed|(?<= )if"
    r"|(?:need|want|require|plan|aim|hold|fit|hope|expect|intend|wish|allow)(?:s|e?d|ned|ning)?)\b"
)
_WANTED = re.compile(
    r"\b(?:wants?|wanted|going|decides) to (?:buy|make|bake|plant|order|build|invite|put) \Z"
)
_DENIED = re.compile(r"(?i)\b(?:not|no|never|would|unless|except|either|instead)\b|n['’]t\b")
_INEXACT_BEFORE = re.compile(
    r"(?i)\b(?:every|per|first|last|next|than|least|most|up to|or|between|within|under|past"
    r"|\d+ \w+(?: and)?) \$?\Z"
)
_INEXACT_AFTER = re.compile(r" (?:and )?(?:\d+ (?:inch|minute|second|cent|ounce)|a half)| (?:ago|later|or)\b")
_CLAUSE_START = re.compile(r"[,;:] | (?:and|but|while|then) ")
_EACH_ONE = re.compile(r"(?i)\b(?:each|every) (?!of\b)([a-z]+) (?:has|had|contains|contained|holds|with) \Z")
_RECEIVED = re.compile(
    r"\b(?:(?:gave|gives|give) (?:him|her|[A-Z]\w+)|receive[sd]|got|gets|(?:is|was) given) \$\Z"
)
_SPENT = re.compile(r"\b(?:spen[dt]s?|pays|(?<!is )(?<!was )(?<!gets )(?<!got )(?<!are )(?<!were )paid) ")
_DIMENSIONS = {"long": "length", "wide": "width", "high": "height", "tall": "height", "deep": "depth"}
_DIMENSIONS |= {noun: noun for noun in _DIMENSIONS.values()}
_SHARED_OUT = re.compile(r"(?<![^a]s )(?<! in )(?<! on )(?<! to )\b(?i:each|every|daily|weekly|monthly)\b")
_SHARED_AFTER = re.compile(
    r"(?: [a-z]+){0,4}? (?:per|every|apiece|daily|(?:in|into|on|to|for|from) each"
    r"|each(?=[.,]| and| for| day))\b|/"
)
_SEVERAL_HAVE = re.compile(r"\d(?: [a-z]+){0,3} (?:have|contain|hold) \Z")
_PASSIVE = re.compile(r" (?:are|were|get|got) [a-z]+ed\b")
_TYPICAL = re.compile(
    r"(?i)\b(?:an?|one|1) (?:\w+ )??(\w+) (?:of \w+ )?(?:has|contains|makes|takes|uses|is) \Z"
)
_ACTIVITY = re.compile(r" (?:[a-z]+ing|in|on|at)(?: [A-Za-z]+){0,3}?(?=[.,]| and )")
_PURCHASE = re.compile(r" (?:on|for)(?: [a-z-]+){1,3}?(?=[.,]| and )")
_ITEM = r"(?P<item>[a-z-]+(?: [a-z-]+){0,2}?(?: of [a-z-]+(?: [a-z-]+)??)?)"
_PRICED = re.compile(
    r"(?<!over )(?<!from )(?<! at )(?<! in )(?<! on )(?<! to )"
    rf"\b(?:[Aa]n?|[Tt]he|[Ee]ach|\d+) {_ITEM}"
    r"(?:(?: that| which)? costs?| for| at| costing) \$\Z"
)
_PRICE_OF = re.compile(rf"\b(?:price|cost) of (?:an?|the|each|one) {_ITEM} (?:is|was) \$\Z")
_PRICE_FOR = re.compile(rf" for (?:an?|the|each) {_ITEM}(?=[.,])")
_PRICE = re.compile(
    r"(?i)\b(?:costs?|costing|priced?|charge[sd]?|fee|(?:sell|sold|buy|bought|purchase).* (?:for|at))\b"
)
_BUYING = {"buy", "bought", "purchase", "purchased"}
_SHOPPING = _BUYING | {"cost", "price", "sell", "sold"}
_NO_SUM = re.compile(r" (?:off|discount|coupon|bills?|notes?|million|billion|thousand|tip|in|worth)\b")
_SALARY = re.compile(r"\b(?:salary|wage|pay rate) (?:is|was) \$\Z")
_NO_PRICE = re.compile(
    r"(?i)\b(?:total|all|together|combined|tax|tip|salary|wage|allowance|budget|profit|change|balance|savings"
    r"|fine|income|goal|left|discount|difference|bill|earnings|cheque|check|loan|deposit|invoice)\b"
)
_PAY = re.compile(r"(?i)\b(?:earn(?:s|ed)?|(?:is|was|are|gets?) paid|salary|wage|makes)\b")
_LEVY = re.compile(r" (?:sales |service |processing )?(?:discount|tax|fee|commission|interest)\b")
_TRAVEL = re.compile(r"(?i)\b(?:walk|r[ua]n|jog|hik|dr[io]v|bik|cycl|r[io]d|travel)(?:e|s|es|l?ed|n?ing)?\b")


class Quantity(NamedTuple):
    """A number of a question, with what may be said of it."""

    counted: Counted
    traits: set[str]
    name: str
    """`the $30 price of the lamp`."""
    per: str
    """` per hour`, ` in each box`, or nothing."""
    is_rate: bool
    """Whether it holds for each of several things, even if `per` cannot name them."""
    is_past: bool
    verb: tuple[str, ...]
    """`buy` and `buying`, if its owner does something known."""
    sentence_end: int


def quantities_in(question: str) -> Iterator[Quantity]:
    """The numbers that a question states as plain facts."""
    sentences = sentences_of(question)
    for one in counted_in(question):
        start, end = next(span for span in sentences if one.slot.start < span[1])
        before, after = question[start : one.slot.start], question[one.end : end]
        if _DENIED.search(before) or _INEXACT_BEFORE.search(before) or _INEXACT_AFTER.match(after):
            continue
        if re.match(r" and [a-z]+s\b", after) and not one.verb:  # `60 heads and legs`
            continue
        if (
            len(one.plural.split()) > 3
            or _PAST.search(one.of.partition(" ")[2])  # `26 cm of rain fell`
            or one.plural.startswith(("different ", "total "))
            or (after.startswith(" of ") and one.sort not in ("percent", "money"))
        ):
            continue
        reading = _Reading(one, question, before, after)
        traits, name = reading.described()
        told = before + re.split(r",|\b(?:how|what)\b", after)[0]
        is_present = _PRESENT.search(told) or (one.verb.endswith("s") and one.verb != "was")
        is_past = bool(_PAST.search(told)) and not is_present
        yield Quantity(
            one, traits, name, reading.per, reading.is_rate, is_past, VERBS.get(one.verb, ())[1:], end
        )


class _Reading:
    def __init__(self, one: Counted, question: str, before: str, after: str) -> None:
        self.one, self.question, self.before, self.after = one, question, before, after
        self.words = words_of(question)
        self.clause = _CLAUSE_START.split(before)[-1]
        self.count = one.slot.text.lower()
        self.whole = amount_of(one, self.count)
        self.per, holder = "", _EACH_ONE.search(before)
        if (
            (
                re.match(rf",? ?(?:per |an? |each |every |/ ?){one.per}\b(?! of)", after)
                and one.per in _PERIODS
            )
            or re.match(rf" per {one.per}(?:[.,]| (?:and|for|to|in)\b)", after)
            or (
                one.sort == "money"
                and re.match(rf"(?: per | an? |/){one.per}(?:[.,]| (?:and|at|for|of)\b)", after)
            )
        ):
            self.per = f" per {one.per}"
        elif re.match(rf" in each {one.per}[.,]", after):
            self.per = f" in each {one.per}"
        elif holder and NOUN_CLASSES.get(holder[1]) in ("container", "room"):
            self.per = f" in each {holder[1]}"
        elif adverb := re.match(
            r" (hour|dai|week|month|year)ly[.,]| (dai|week|month)ly (?:in|at|on|for)\b", after
        ):
            self.per = " per " + (adverb[1] or adverb[2]).replace("dai", "day")
        typical = _TYPICAL.search(before)
        self.is_rate = bool(
            self.per
            or (_SHARED_OUT.search(before) and not re.search(r"\b(?:the|his|her|their) \Z", before))
            or _SHARED_AFTER.match(after)
            or re.search(r"(?<!pieces)(?<=[^s]s) (?:of|with) \Z", before)
            or _SEVERAL_HAVE.search(before)
            or (typical and f"{typical[1]}s" in question)
            or one.per in _PERIODS
        )
        is_done = one.verb in VERBS and not re.search(r" (?:if|that|to) ", before)
        self.is_real = not _UNREAL.search(self.clause if is_done else before)

    def described(self) -> tuple[set[str], str]:
        one = self.one
        if one.sort == "times":
            return {"often"} if self.per in (" per day", " per week", " per month") else set(), ""
        if (
            one.is_compared
            or re.search(r"\bby \$?\Z", self.before)
            or re.match(r"(?: \w+){0,3} than\b", self.after)
        ):
            is_gap = (
                one.sort != "percent" and not self.is_rate and re.match(r"(?: \w+){0,3} than\b", self.after)
            )
            return set() if not is_gap else {"apart"} if one.sort == "age" else {"gap"}, ""
        read = {"money": self._money, "percent": self._percent, "time": self._time, "age": self._age}
        traits, name = read.get(
            one.sort, self._count if one.sort in ("things", "people") else self._measure
        )()
        verb = VERBS.get(one.verb)
        is_told_once = verb and sum(VERBS.get(word) == verb for word in self._stated_words()) == 1
        if verb and is_told_once and self.is_real and (not self.is_rate or self.per.startswith(" per")):
            is_earned = verb[1] == "make" and one.sort == "money"
            traits.add("gained" if is_earned else verb[0])
        if one.sort in ("percent", "age") or (one.sort == "time" and verb and verb[1] == "spend"):
            traits -= {"done", "gained"}
        return (
            traits,
            name or f"the {'rate' if self.per.startswith(' per') else 'amount'} of {self.whole}{self.per}",
        )

    def _is_timed(self) -> bool:
        return self.per.removeprefix(" per ") in _PERIODS

    def _is_pace(self) -> bool:
        return self._is_timed() and (self.is_real or " can " in self.clause)

    def _tail(self, pattern: re.Pattern[str]) -> str:
        """The words that say what the time or money went on."""
        rest = re.sub(r"\A (?:per|an?|each|every) \w+", "", self.after) if self.per else self.after
        found = pattern.match(rest)
        is_plain = found and not re.search(r"\b(?:it|them|total|all|each|every|one|that|this)\b", found[0])
        return found[0] if found and is_plain else ""

    def _stated_words(self) -> list[str]:
        return re.findall("[a-z]+", re.split(r"\b(?:[Hh]ow|[Ww]hat)\b", self.question)[0])

    def _count(self) -> tuple[set[str], str]:
        one = self.one
        name = "people" if one.sort == "people" else NOUN_CLASSES.get(one.unit.lower())
        if one.unit in ("baby", "adult", "male", "female") and any(
            NOUN_CLASSES.get(word) == "animal" for word in self.words
        ):
            name = "animal"
        elif one.unit in ("baby", "fan", "guard"):
            name = None
        if one.of and name != "container":
            name = "food" if one.unit == "slice" else None
        # An unknown noun with a capital may name a people, of whom none is to be called different.
        is_unfit = not name and (one.head[0].isupper() or one.unit in ("knot", "unit", "part", "side"))
        traits = {"count"} if is_unfit else {"count", name or "other"}
        if self.is_real or (self.is_rate and name in TANGIBLE):
            traits.add("part")
        elif _WANTED.search(self.before) and not self.is_rate:
            traits.add("wanted")
        if self._is_pace():
            traits.add("pace")
        if self.is_real and not self.is_rate:
            if name in TANGIBLE and (one.verb in _HAVING or one.verb in ("bought", "buys", "collected")):
                traits.add("held")
            if name in ("goods", "object", "animal") and one.verb in ("has", "owns"):
                traits.add("owned")
            is_there = re.search(r"(?i)\bthere (?:are|were) \Z", self.before)
            if is_there and name in ("people", "animal", "plant", "goods", "object"):
                traits.add("there")
            is_by_choice = one.unit not in KIN | {"patient"} and not _PASSIVE.match(self.after)
            if name == "people" and is_by_choice and (is_there or not self.clause):
                traits.add("group")
        return traits, ""

    def _price(self) -> tuple[set[str], str]:
        priced = _PRICED.search(self.before) or _PRICE_OF.search(self.before) or _PRICE_FOR.match(self.after)
        item = priced["item"] if priced and not self.per else ""
        traits = {"price"}
        if (
            item
            and (FUNCTION_WORDS - {"of"} | _PERIODS).isdisjoint(words_of(item))
            and not _PAST.search(item)
        ):
            name = f"the {self.whole} price of the {item}"
            traits.add("item")
        else:
            each = " each" if re.match(r" (?:each|apiece)[.,]", self.after) else ""
            name = f"the price of {self.whole}{self.per or each}"
        is_bought = self.words & _BUYING and not re.search(r"\b(?:sell|sold|make)", self.clause + self.after)
        return traits | {"bought"} if is_bought else traits, name

    def _money(self) -> tuple[set[str], str]:
        one, clause = self.one, self.clause
        if _NO_SUM.match(self.after) or one.plural != one.head:
            return set(), ""
        is_pay = (_PAY.search(clause) and self._is_timed()) or _SALARY.search(clause)
        if is_pay and self.words.isdisjoint({"profit", "sell", "rent"}):
            return {"pay"}, f"the pay of {self.whole}{self.per}"
        is_tagged = re.search(r"\b(?:is|are|for|at) \$\Z", clause) and self.words & _SHOPPING
        if (_PRICE.search(clause) or is_tagged) and not _NO_PRICE.search(clause + self.after[:12]):
            return self._price()
        traits = {"amount", "pace"} if self._is_pace() else {"amount"}
        if self.is_real and not self.is_rate:
            if one.verb in _HAVING and not re.match(r" (?:left|remaining)", self.after):
                traits |= {"cash", "part"}
            elif _RECEIVED.search(self.before) and not re.search(
                r"\b(?:change|back|for|from \w+ing)\b", self.after
            ):
                traits |= {"gift", "part"}
            elif _SPENT.search(clause) or (_SPENT.search(self.before) and self.after.startswith(" on ")):
                done = "paid" if re.search(r"\b(?:pays|paid) ", clause) else "spent"
                return {"spent", "part"}, f"the {self.whole} {done}{self._tail(_PURCHASE)}"
        return traits, f"the amount of {self.whole}{self.per}"

    def _percent(self) -> tuple[set[str], str]:
        levy = _LEVY.match(self.after)
        return (
            ({"levy"}, f"the {self.whole}{levy[0]}") if levy else ({"amount"}, f"the figure of {self.whole}")
        )

    def _age(self) -> tuple[set[str], str]:
        return {"age"} if self.one.verb == "is" and "When" not in self.before else set(), ""

    def _time(self) -> tuple[set[str], str]:
        one, name = self.one, f"the time of {amount_of(self.one._replace(of=''), self.count)}{self.per}"
        if re.match(r" (?:before|after|early|late)\b", self.after):  # A moment, not a length of time.
            return set(), name
        if re.search(r"\b(?:takes?|took)(?: \w+)? \Z", self.before):
            return {"taken"}, name
        if not re.search(r"\b(?:for|spen[dt]s?|work(?:s|ed)?|practice[sd]?) \Z", self.before):
            if self.words & {"old", "age", "older"}:
                return set(), name
            return ({"span"}, f"the {self.whole}{self.per}") if self._is_pace() else ({"amount"}, name)
        # Nobody plans how long it rains, the seconds of a race, or how long a thing has been so.
        if one.unit == "second" or re.search(r"(?i)\b(?:can|it|lasts?|lasted|been)\b", self.clause):
            return {"amount"}, name
        traits, activity = {"span"}, self._tail(_ACTIVITY)
        name = f"the {self.whole}{self.per}" + (" spent" if "ing" in activity[:12] else "") + activity
        if self.is_real and (self.per or not self.is_rate):
            is_lived = (one.unit in ("minute", "hour") and words_of(self.before) & {"he", "she"}) or one.owner
            traits |= {"part", "days"} if one.unit == "day" else {"part", "spell"} if is_lived else set()
        return traits, name

    def _measure(self) -> tuple[set[str], str]:
        one = self.one
        if one.unit == "mph" or (
            one.sort == "length" and self.per in (" per hour", " per minute", " per second")
        ):
            is_driven = 25 <= one.slot.number <= 60 and words_of(self.before) & {
                "drive",
                "drove",
                "driving",
                "car",
            }
            return {"speed", "driven"} if is_driven else {"speed"}, f"the speed of {self.whole}{self.per}"
        is_area = one.plural.startswith(("square ", "sq ", "acre", "hectare"))
        is_whole = self.is_real and (self.per or not self.is_rate)
        if one.sort == "length" and _TRAVEL.search(self.clause) and one.unit not in ("foot", "inch"):
            traits = {"amount", "route", "ground"} if is_whole else {"amount"}
            traits |= set() if not is_whole else {"part"} if self.per else {"part", "once"}
            return traits, f"the distance of {self.whole}{self.per}"
        if self.per:
            return {"count", "pace"} if self._is_pace() else {"count"}, ""
        if (one.of and one.of not in ("weight", "rain", "snow")) or (
            one.verb and one.unit in ("cup", "gallon", "liter")
        ):
            traits = {"count", "bulk", "part"} if is_whole and not is_area else {"count"}
            is_recipe = one.unit in ("cup", "teaspoon", "tablespoon") and re.search(
                r"recipe|bak[ei]", self.question
            )
            return traits | {"recipe"} if is_recipe else traits, ""
        noun = {"weight": "weight", "length": "length"}.get(one.sort, "amount")
        noun = "distance" if one.unit in ("mile", "km", "kilometer") or _TRAVEL.search(self.before) else noun
        noun = _DIMENSIONS.get(re.split(r"\W", self.after.strip().removeprefix("in "))[0], noun)
        if dimension := re.search(r"\b(length|width|height|depth) (?:is|was|of) \Z", self.before):
            noun = dimension[1]
        elif is_area:
            noun = "area"
        elif one.plural.startswith("cubic ") or re.search(r"\b(?:rain|snow)", self.before + self.after):
            noun = "amount"
        is_measured = self.is_real and not self.is_rate and one.sort in ("weight", "length")
        return {"measured" if is_measured else "amount"}, f"the {noun} of {self.whole}"


def amount_of(one: Counted, number: str, more: str = "") -> str:
    """A number with the unit of a quantity: `$3 more`, `3 more pens`."""
    more = more and f" {more}"
    if one.slot.unit == "$" and one.end == one.slot.end:
        return {"dollar": "$", "euro": "€", "pound": "£"}[one.unit] + number + more
    return f"{number}%" if one.sort == "percent" else f"{number}{more} {one.phrase(number in ('1', 'one'))}"
