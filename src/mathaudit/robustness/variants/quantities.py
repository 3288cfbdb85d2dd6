"""Read what may be said of a number of a question: whether it is a price, a distance walked, a stock of fruit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mathaudit.robustness.variants.facts import words_of
from mathaudit.robustness.variants.nouns import FUNCTION_WORDS, Counted, counted_in, sentences_of

_NOUNS = {
    "produce": """apple orange banana pear peach plum mango kiwi lemon lime melon watermelon pineapple papaya
        grape cherry berry strawberry blueberry raspberry apricot nectarine coconut fruit avocado tomato potato
        carrot onion cucumber pepper pumpkin eggplant cabbage radish turnip zucchini vegetable mushroom egg nut
        acorn almond peanut bean seed shell seashell rock stone pebble leaf""",
    "food": """cookie cupcake cake pie muffin brownie donut doughnut pizza sandwich burger hamburger hotdog taco
        pancake waffle biscuit cracker pretzel croissant bagel loaf pastry candy chocolate lollipop jellybean
        gumball sweet meatball sausage nugget dumpling macaron tart cheesecake slice marshmallow treat""",
    "plant": "flower rose tulip daisy lily orchid carnation sunflower plant tree bush sapling seedling",
    "animal": """animal pet dog puppy cat kitten fish goldfish bird chicken hen chick duck duckling goose turkey
        cow pig piglet goat sheep lamb horse rabbit bunny hamster snake frog turtle lizard spider ant bee bug
        insect butterfly worm beetle snail lion tiger elephant monkey zebra bear deer squirrel parrot pigeon
        mouse fox wolf trout crab shark whale dolphin penguin kangaroo alligator tadpole camel giraffe
        seagull gecko iguana rat shrimp salmon owl crow sparrow flamingo rhino hippo koala panda toad ladybug""",
    "goods": """toy doll ball marble pen pencil crayon marker eraser notebook folder chair table desk plate bowl
        mug car truck bike bicycle hat shoe boot bracelet necklace ring watch lamp phone computer laptop tire
        basketball baseball football block bead button brick tile figurine helmet backpack fork spoon tool
        die lego puzzle-piece kite racket bat glove cap earring mirror vase clock camera television guitar bulb""",
    "object": """book card sticker stamp coin quarter dime nickel penny shirt t-shirt dress sock sweater jacket
        coat scarf skirt towel blanket pillow photo poster magazine comic balloon candle ribbon plank board log
        stick nail seat bench shelf postcard envelope ticket napkin uniform jersey rope
        flyer flag token tablet painting drawing ornament decoration straw toothpick blouse tie belt sheet""",
    "container": "box bag pack packet package carton crate can bottle jar basket bucket barrel case sack tub",
    "page": "page",
    "work": "song movie episode chapter video story article poem show film novel email letter message",
    "task": "question problem lesson lap trip test exam task assignment session puzzle game match lawn",
    "score": "point goal touchdown",
    "room": "room classroom bedroom apartment",
}
_CLASS = {noun: name for name, nouns in _NOUNS.items() for noun in nouns.split()}
_KIN = set("child kid brother sister sibling son daughter cousin nephew niece parent grandchild baby".split())
# What is done by choice, and what comes by effort or luck: the verb, then its other forms.
_VERBS = {
    "done": """buy buying buys bought, purchase purchasing purchases purchased, order ordering orders ordered,
        bake baking bakes baked, make making makes made, pick picking picks picked, plant planting plants planted,
        eat eating eats ate, drink drinking drinks drank, use using uses used, read reading reads, write writing
        writes wrote, run running runs ran, walk walking walks walked, drive driving drives drove, swim swimming
        swims swam, jog jogging jogs jogged, work working works worked, bring bringing brings brought, pack packing
        packs packed, invite inviting invites invited, hire hiring hires hired, watch watching watches watched,
        add adding adds added, paint painting paints painted, cook cooking cooks cooked, save saving saves saved,
        spend spending spends spent, donate donating donates donated, practice practicing practices practiced""",
    "gained": """sell selling sells sold, earn earning earns earned, score scoring scores scored, catch catching
        catches caught, find finding finds found, collect collecting collects collected, win winning wins won,
        harvest harvesting harvests harvested, receive receiving receives received, get getting gets got""",
}
_VERB = {
    form: (trait, *forms[:2])
    for trait, verbs in _VERBS.items()
    for forms in map(str.split, verbs.split(","))
    for form in forms
}
_HAVING = {"has", "had", "owns", "owned"}
_PERIODS = set("second minute hour day night week month year".split())
_PAST = re.compile(
    r"\b(?:was|were|had|did|bought|sold|made|spent|got|gave|took|ate|drank|found|drove|ran|swam|saw|won|lost"
    r"|caught|brought|paid|went|wrote|sent|grew|kept|came|rode|flew|threw|built|[a-z]{2,}[^e\W]ed)\b"
)
_PRESENT = re.compile(r"\b(?:is|are|has|have|does|can|will|costs|buys|sells|makes|takes|needs|wants|gets|pays)\b")
_UNREAL = re.compile(
    r"(?i)\b(?:can|could|will|must|should|(?:is|are) able|going to|ha(?:s|ve|d) to|goal|enough|capacity|recipe"
    r"|supposed|(?<= )if|(?:need|want|require|plan|aim|hold|fit|hope|expect|intend|wish|allow)(?:s|e?d|ned|ning)?)\b"
)
_WANTED = re.compile(r"\b(?:wants?|wanted|going|decides) to (?:buy|make|bake|plant|order|build|invite|put) \Z")
_DENIED = re.compile(r"(?i)\b(?:not|no|never|would|unless|except|either|instead)\b|n['’]t\b")
_INEXACT_BEFORE = re.compile(
    r"(?i)\b(?:every|per|first|last|next|than|least|most|up to|or|between|within|under|past|\d+ \w+(?: and)?) \$?\Z"
)
_INEXACT_AFTER = re.compile(r" (?:and )?(?:\d+ (?:inch|minute|second|cent|ounce)|a half)| (?:ago|later|or)\b")
_CLAUSE_START = re.compile(r"[,;:] | (?:and|but|while|then) ")
_EACH_ONE = re.compile(r"(?i)\b(?:each|every) (?!of\b)([a-z]+) (?:has|had|contains|contained|holds|with) \Z")
_RECEIVED = re.compile(r"\b(?:(?:gave|gives|give) (?:him|her|[A-Z]\w+)|receive[sd]|got|gets|(?:is|was) given) \$\Z")
_SPENT = re.compile(r"\b(?:spen[dt]s?|pays|(?<!is )(?<!was )(?<!gets )(?<!got )(?<!are )(?<!were )paid) ")
_DIMENSIONS = {"long": "length", "wide": "width", "high": "height", "tall": "height", "deep": "depth"}
_DIMENSIONS |= {noun: noun for noun in _DIMENSIONS.values()}
_SHARED_OUT = re.compile(r"(?i)\b(?:each|every|per|apiece|daily|weekly|monthly)\b")
_SHARED_AFTER = re.compile(
    r"(?: [a-z]+){0,4}? (?:per|every|apiece|daily|(?:in|into|on|to|for|from) each|each(?=[.,]| and| for| day))\b|/"
)
_TYPICAL = re.compile(r"(?i)\b(?:an?|one|1) (?:\w+ )??(\w+) (?:of \w+ )?(?:has|contains|makes|takes|uses|is) \Z")
_ACTIVITY = re.compile(r" (?:[a-z]+ing|in|on|at)(?: [A-Za-z]+){0,3}?(?=[.,]| and )")
_PURCHASE = re.compile(r" (?:on|for)(?: [a-z-]+){1,3}?(?=[.,]| and )")
_ITEM = r"(?P<item>[a-z-]+(?: [a-z-]+){0,2})"
_PRICED = re.compile(
    rf"\b(?:[Aa]n?|[Tt]he|[Ee]ach|\d+) {_ITEM}(?: (?:that|which))? (?:costs?|for|at|costing) \$\Z"
)
_PRICE = re.compile(r"(?i)\b(?:costs?|costing|priced?|charge[sd]?|fee|(?:sell|sold|buy|bought|purchase).* (?:for|at))\b")
_SHOPPING = {"buy", "bought", "purchase", "purchased", "cost", "price", "sell", "sold"}
_NO_PRICE = re.compile(
    r"(?i)\b(?:total|all|together|combined|tax|tip|salary|wage|allowance|budget|profit|change|balance|savings"
    r"|fine|income|goal|left|discount|difference|bill|earnings)\b"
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
        if len(one.plural.split()) > 3 or one.plural.startswith(("different ", "total ")) or (after.startswith(" of ") and one.sort not in ("percent", "money")):
            continue
        reading = _Reading(one, question, before, after)
        traits, name = reading.described()
        told = question[start:end].split(", how")[0]
        is_past = bool(_PAST.search(told)) and not _PRESENT.search(told)
        yield Quantity(one, traits, name, reading.per, reading.is_rate, is_past, _VERB.get(one.verb, ())[1:], end)


class _Reading:
    def __init__(self, one: Counted, question: str, before: str, after: str) -> None:
        self.one, self.question, self.before, self.after = one, question, before, after
        self.clause = _CLAUSE_START.split(before)[-1]
        self.count = one.slot.text.lower()
        self.whole = amount_of(one, self.count)
        self.per, holder = "", _EACH_ONE.search(before)
        if re.match(rf",? ?(?:per |an? |each |every |/ ?){one.per}\b(?! of)", after) and one.per in _PERIODS:
            self.per = f" per {one.per}"
        elif re.match(rf" per {one.per}(?:[.,]| (?:and|for|to|in)\b)", after) or (
            one.sort == "money" and re.match(rf"(?: per | an? |/){one.per}(?:[.,]| (?:and|at|for|of)\b)", after)
        ):
            self.per = f" per {one.per}"
        elif re.match(rf" in each {one.per}[.,]", after):
            self.per = f" in each {one.per}"
        elif holder and _CLASS.get(holder[1]) in ("container", "room"):
            self.per = f" in each {holder[1]}"
        elif adverb := re.match(r" (hour|dai|week|month|year)ly[.,]| (dai|week|month)ly (?:in|at|on|for)\b", after):
            self.per = " per " + (adverb[1] or adverb[2]).replace("dai", "day")
        typical = _TYPICAL.search(before)
        self.is_rate = bool(
            self.per
            or (_SHARED_OUT.search(before) and not re.search(r"(?i)\beach of \w+ \Z", before))
            or _SHARED_AFTER.match(after)
            or re.search(r"(?<!pieces)(?<=[^s]s) (?:of|with) \Z", before)
            or (typical and f"{typical[1]}s" in question)
            or one.per in _PERIODS
        )
        self.is_real = not _UNREAL.search(before)

    def described(self) -> tuple[set[str], str]:
        one = self.one
        if one.sort == "times":
            return {"often"} if self.per else set(), ""
        if one.is_compared or re.search(r"\bby \$?\Z", self.before) or re.match(r"(?: \w+){0,3} than\b", self.after):
            is_gap = one.sort != "percent" and not self.is_rate and re.match(r"(?: \w+){0,3} than\b", self.after)
            return set() if not is_gap else {"apart"} if one.sort == "age" else {"gap"}, ""
        read = {"money": self._money, "percent": self._percent, "time": self._time, "age": self._age}
        traits, name = read.get(one.sort, self._count if one.sort in ("things", "people") else self._measure)()
        verb = _VERB.get(one.verb)
        is_told_once = verb and sum(_VERB.get(word) == verb for word in self._stated_words()) == 1
        if verb and is_told_once and self.is_real and (not self.is_rate or self.per.startswith(" per")):
            is_earned = verb[1] == "make" and one.sort == "money"
            traits.add("gained" if is_earned else verb[0])
        if one.sort in ("percent", "age") or (one.sort == "time" and verb and verb[1] == "spend"):
            traits -= {"done", "gained"}
        return traits, name or f"the {'rate' if self.per.startswith(' per') else 'amount'} of {self.whole}{self.per}"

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
        name = "people" if one.sort == "people" else _CLASS.get(one.unit.lower())
        if one.unit in ("baby", "adult", "male", "female") and any(
            _CLASS.get(word) == "animal" for word in words_of(self.question)
        ):
            name = "animal"
        elif one.unit in ("baby", "fan", "guard"):
            name = None
        if one.of and name != "container":
            name = "food" if one.unit == "slice" else None
        traits = {"count", name or "other"}
        if self.is_real or self.per.startswith(" in"):
            traits.add("part")
        elif _WANTED.search(self.before) and not self.is_rate:
            traits.add("wanted")
        if self._is_pace():
            traits.add("pace")
        if self.is_real and not self.is_rate:
            is_tangible = name in ("produce", "food", "plant", "animal", "goods", "object", "container")
            if is_tangible and (one.verb in _HAVING or one.verb in ("bought", "buys", "collected")):
                traits.add("held")
            if name in ("goods", "object", "animal") and one.verb in ("has", "owns"):
                traits.add("owned")
            is_there = re.search(r"(?i)\bthere (?:are|were) \Z", self.before)
            if is_there and name in ("people", "animal", "plant", "goods", "object"):
                traits.add("there")
            if name == "people" and one.unit not in _KIN and (is_there or not self.clause):
                traits.add("group")
        return traits, ""

    def _money(self) -> tuple[set[str], str]:
        one, clause = self.one, self.clause
        if re.match(r" (?:off|discount|coupon|bills?|notes?|million|billion|thousand|tip|in|worth)\b", self.after):
            return set(), ""
        if _PAY.search(clause) and self._is_timed() and not words_of(self.question) & {"profit", "sell", "rent"}:
            return {"pay"}, f"the pay of {self.whole}{self.per}"
        priced = _PRICED.search(self.before)
        is_tagged = re.search(r"\b(?:is|are|for|at) \$\Z", clause) and words_of(self.question) & _SHOPPING
        if (_PRICE.search(clause) or is_tagged) and not _NO_PRICE.search(clause + self.after[:12]):
            item = priced["item"].split() if priced else []
            is_noun = item and FUNCTION_WORDS.isdisjoint(item) and not _PAST.search(" ".join(item))
            is_noun = is_noun and _PERIODS.isdisjoint(words_of(" ".join(item))) and not self.per
            is_bought = words_of(self.question) & {"buy", "bought", "purchase", "purchased"}
            name = f"the {self.whole} price of the {' '.join(item)}" if is_noun else f"the price of {self.whole}"
            is_bought = is_bought and not re.search(r"\b(?:sell|sold|make)", clause + self.after)
            each = " each" if re.match(r" (?:each|apiece)[.,]", self.after) and not is_noun else ""
            return {"price", "bought"} if is_bought else {"price"}, name + (self.per or each)
        traits = {"amount", "pace"} if self._is_pace() else {"amount"}
        if self.is_real and not self.is_rate:
            if one.verb in _HAVING and not re.match(r" (?:left|remaining)", self.after):
                traits |= {"cash", "part"}
            elif _RECEIVED.search(self.before) and not re.search(r"\b(?:change|back|for)\b", self.after):
                traits |= {"gift", "part"}
            elif _SPENT.search(clause) or (_SPENT.search(self.before) and self.after.startswith(" on ")):
                return {"spent", "part"}, f"the {self.whole} spent{self._tail(_PURCHASE)}"
        return traits, f"the amount of {self.whole}{self.per}"

    def _percent(self) -> tuple[set[str], str]:
        levy = _LEVY.match(self.after)
        return ({"levy"}, f"the {self.whole}{levy[0]}") if levy else ({"amount"}, f"the figure of {self.whole}")

    def _age(self) -> tuple[set[str], str]:
        return {"age"} if self.one.verb == "is" and "When" not in self.before else set(), ""

    def _time(self) -> tuple[set[str], str]:
        one, name = self.one, f"the time of {amount_of(self.one._replace(of=''), self.count)}{self.per}"
        if re.search(r"\b(?:takes?|took)(?: \w+)? \Z", self.before):
            return {"taken"}, name
        if not re.search(r"\b(?:for|spen[dt]s?|work(?:s|ed)?|practice[sd]?) \Z", self.before):
            if words_of(self.question) & {"old", "age", "older"}:
                return set(), name
            return {"amount", "pace"} if self._is_pace() else {"amount"}, name
        if " can " in self.clause:
            return {"amount"}, name
        traits, activity = {"span"}, self._tail(_ACTIVITY)
        name = f"the {self.whole}{self.per}" + (" spent" if "ing" in activity[:12] else "") + activity
        if self.is_real and (self.per or not self.is_rate):
            is_lived = one.unit in ("minute", "hour") and words_of(self.before) & {"he", "she"} or one.owner
            traits |= {"part", "days"} if one.unit == "day" else {"part", "spell"} if is_lived else set()
        return traits, name

    def _measure(self) -> tuple[set[str], str]:
        one = self.one
        if one.unit == "mph" or (one.sort == "length" and self.per in (" per hour", " per minute", " per second")):
            is_driven = one.slot.number >= 25 and words_of(self.before) & {"drive", "drove", "driving", "car"}
            return {"speed", "driven"} if is_driven else {"speed"}, f"the speed of {self.whole}{self.per}"
        is_whole = self.is_real and (self.per or not self.is_rate)
        if one.sort == "length" and _TRAVEL.search(self.clause) and one.unit not in ("foot", "inch"):
            traits = {"amount", "route", "ground"} if is_whole else {"amount"}
            traits |= set() if not is_whole else {"part"} if self.per else {"part", "once"}
            return traits, f"the distance of {self.whole}{self.per}"
        if self.per:
            return {"count", "pace"} if self._is_pace() else {"count"}, ""
        if one.of and one.of != "weight":
            traits = {"count", "bulk", "part"} if is_whole else {"count"}
            is_recipe = one.unit in ("cup", "teaspoon", "tablespoon") and re.search(r"recipe|bak[ei]", self.question)
            return traits | {"recipe"} if is_recipe else traits, ""
        noun = {"weight": "weight", "length": "length"}.get(one.sort, "amount")
        noun = "distance" if one.unit in ("mile", "km", "kilometer") or _TRAVEL.search(self.before) else noun
        noun = _DIMENSIONS.get(re.split(r"\W", self.after.strip().removeprefix("in "))[0], noun)
        is_measured = self.is_real and not self.is_rate and one.sort in ("weight", "length")
        return {"measured" if is_measured else "amount"}, f"the {noun} of {self.whole}"


def amount_of(one: Counted, number: str, more: str = "") -> str:
    """A number with the unit of a quantity: `$3 more`, `3 more pens`."""
    more = more and f" {more}"
    if one.slot.unit == "$" and one.end == one.slot.end:
        return {"dollar": "$", "euro": "€", "pound": "£"}[one.unit] + number + more
    return f"{number}%" if one.sort == "percent" else f"{number}{more} {one.phrase(number in ('1', 'one'))}"
