"""Add a distractor to a question: a sentence with a number that has no bearing on the answer."""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from mathaudit.robustness.variants.facts import MEASURES, words_of
from mathaudit.robustness.variants.slots import digit_slots, word_slots
from mathaudit.text.mentions import values_in


class Distractor(NamedTuple):
    sentence: str
    about: str
    """It is plausible in a question with one of these words, or in any if there are none."""
    unless: str
    """It could matter to a question with one of these."""
    numbers: range


_DISTRACTORS = [
    Distractor(
        "A poster nearby advertises a lamp for ${n}, which nobody buys.",
        "$ dollar",
        "lamp poster",
        range(8, 90),
    ),
    Distractor(
        "Long ago, prices in the area were {n}% lower.", "price cost", "ago year inflation", range(5, 45)
    ),
    Distractor(
        "A shop in another country charges {n}% more for everything.",
        "buy bought sell",
        "country",
        range(5, 45),
    ),
    Distractor(
        "A similar job in another country pays {n}% more.", "earn wage salary", "country", range(5, 45)
    ),
    Distractor(
        "The weather report that day was {n} minutes long.", "minute hour", "weather report", range(2, 20)
    ),
    Distractor("The nearest lighthouse is {n} miles off the route.", "mile mph", "lighthouse", range(3, 70)),
    Distractor(
        "The nearest lighthouse is {n} kilometers off the route.", "km kilometer", "lighthouse", range(3, 70)
    ),
    Distractor("The family's house was built {n} years ago.", "old older age", "house built", range(6, 90)),
    Distractor("The scale used for weighing is {n} years old.", "weigh weight", "scale old", range(2, 25)),
    Distractor(
        "The tape measure at hand is {n} years old.", "feet inch inche meter", "tape old", range(2, 25)
    ),
    Distractor(
        "The school was founded {n} years ago.", "school student teacher", "founded ago", range(12, 99)
    ),
    Distractor(
        "The recipe comes from page {n} of a cookbook.", "recipe bake baked cook", "page book", range(8, 200)
    ),
    Distractor(
        "The temperature outside is {n} degrees Fahrenheit.", "", "temperature degree weather", range(40, 95)
    ),
    Distractor("The town library is open {n} hours a week.", "", "library hour", range(20, 75)),
]
_OF_THINGS = [
    Distractor(
        "Note that {n} of the {things} once appeared in a photograph.",
        "",
        "photo photograph picture",
        range(2, 40),
    ),
    Distractor(
        "Note that {n} of the {things} look slightly different from the rest.",
        "",
        "different look",
        range(2, 40),
    ),
]
_NOT_THINGS = MEASURES | set(
    """$ % time less plus is was has as its his this point dollar cent degree calorie dozen
    serving lap step vote""".split()
)
_BREAK = re.compile(r"(?<!\bM[rs]\.)(?<!\bMrs\.)(?<![DS][rt]\.)(?<!\.[a-zA-Z]\.)(?<=[.!])\s+(?=[A-Z])")
_POINTS_BACK = {"it", "its", "they", "them", "their", "this", "that", "these", "those", "there", "then"}


def with_distractors(question: str, solution: str, random: Random) -> Iterator[str]:
    """The question with each distractor in turn, those on its subject first. Each number is new to it."""
    words, taken = words_of(question), values_in(f"{question} {solution}")
    breaks = list(_BREAK.finditer(question))
    # Before the last sentence, unless that would part a pronoun from its noun.
    fits = breaks and words_of(question[breaks[-1].end() :]).isdisjoint(_POINTS_BACK)
    position = breaks[-1].end() if fits else len(question)
    fitting = [distractor for distractor in _DISTRACTORS if words.intersection(distractor.about.split())]
    fitting += [
        distractor._replace(
            sentence=distractor.sentence.replace("{things}", things), numbers=range(2, min(count, 40))
        )
        for things, count in _counted_things(question[:position])
        for distractor in _OF_THINGS
    ]
    for distractors in fitting, [distractor for distractor in _DISTRACTORS if not distractor.about]:
        sentences = [
            distractor.sentence.format(n=number)
            for distractor in distractors
            if words.isdisjoint(distractor.unless.split())
            for number in distractor.numbers
            if number not in taken
        ]
        for sentence in random.sample(sentences, len(sentences)):
            yield f"{question[:position].rstrip()} {sentence} {question[position:]}".rstrip()


def _counted_things(text: str) -> Iterator[tuple[str, int]]:
    for slot in [*digit_slots(text), *word_slots(text)]:
        noun = re.match(r" ([a-z]{2,}[^\W\dsui]s)\b(?! of)", text[slot.end :])
        if noun and slot.number.denominator == 1 and {slot.unit, noun[1][:-2]}.isdisjoint(_NOT_THINGS):
            yield noun[1], int(slot.number)
