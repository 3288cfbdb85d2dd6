import json
import operator
import pickle
import re
from contextlib import suppress
from random import Random

import pytest
from gmpy2 import mpq

from mathaudit import Skip, Variant, vary
from mathaudit.robustness.variants.difficulty import Difficulty, carries_of, difficulty_of, significant_digits


def crates(crates, each, loose, owner="A shop"):
    packed = crates * each
    return (
        f"{owner} has {crates} crates of {each} pears, and {loose} loose pears. How many pears are there?",
        f"The crates hold {crates}*{each}=<<{crates}*{each}={packed}>>{packed} pears.\n"
        f"There are {packed}+{loose}=<<{packed}+{loose}={packed + loose}>>{packed + loose}.\n"
        f"#### {packed + loose}",
    )


def printed(solution):
    return [int(number) for step in re.findall("<<(.*?)>>", solution) for number in re.findall(r"\d+", step)]


def rises(variant, original):
    return difficulty_of(variant.answer).answer_size > difficulty_of(original[1]).answer_size


def test_a_variant_is_still_a_pair_and_keeps_its_facts():
    variant = Variant("Q", "A", matched=False, bait="7", added_steps=2)
    question, answer = variant
    assert (question, answer) == variant == Variant("Q", "A")
    for copy in (variant._replace(answer="B"), pickle.loads(pickle.dumps(variant))):
        assert (copy.question, copy.matched, copy.bait, copy.added_steps) == ("Q", False, "7", 2)


def test_a_calculation_printed_twice_is_measured_once():
    solution = "14 * 19 = <<14*19=266>>266\nThen 266 - 77.5 = 188.5\n200 * 188.5 = 37,700\n#### 37,700"
    assert difficulty_of(solution) == Difficulty(37700, long_multiplications=1, carries=3, digits=25, steps=3)


@pytest.mark.parametrize("solution", ["", "It is plain.", "1/0 = <<1/0=5>>", "x" * 1_000_001], ids=len)
def test_a_text_without_arithmetic_measures_nothing(solution):
    assert difficulty_of(solution)[1:4] == (0, 0, 0)


@pytest.mark.parametrize(("number", "digits"), [("4500", 2), ("0.045", 2), ("-105", 3), ("2/3", 1), ("0", 0)])
def test_significant_digits(number, digits):
    assert significant_digits(mpq(number)) == digits


def test_carries_are_those_of_adding_in_columns():
    random = Random(0)
    for _ in range(300):
        one, other, scale = random.randrange(10_000), random.randrange(10_000), random.choice((1, 100))
        carries = sum(one % 10**place + other % 10**place >= 10**place for place in range(1, 5))
        left, right = mpq(one, scale), mpq(other, scale)
        assert carries_of(operator.add, left, right) == carries
        assert carries_of(operator.sub, left + right, right) == carries


@pytest.mark.parametrize("numbers", [(6, 24, 37), (14, 23, 55), (30, 400, 2500)])
def test_matched_variants_keep_the_size_and_roundness_of_every_number(numbers):
    original = crates(*numbers)
    for variant in vary(*original, count=6, kind="numbers"):
        assert variant.matched
        for new, old in zip(printed(variant.answer), printed(original[1]), strict=True):
            assert len(str(new).strip("0")) == len(str(old).strip("0"))
            assert len(str(new)) == len(str(old)) or old / 2 <= new <= old * 2


@pytest.mark.parametrize("numbers", [(6, 24, 31), (6, 24, 67)])
def test_carries_are_kept_where_they_can_be(numbers):
    original = crates(*numbers)
    carries = [difficulty_of(variant.answer).carries for variant in vary(*original, count=4)]
    assert carries == [difficulty_of(original[1]).carries] * 4


@pytest.mark.parametrize("count", [5, 50])
def test_answers_rise_and_fall_in_turn_though_there_is_more_room_above(count):
    original = crates(3, 12, 15)
    matched = [rises(one, original) for one in vary(*original, count=count) if one.matched]
    assert len(matched) >= 5
    assert abs(2 * sum(matched) - len(matched)) <= 1


def test_wider_variants_follow_the_matched_ones():
    flags = [variant.matched for variant in vary(*crates(2, 10, 30), count=200)]
    assert len(flags) == 200
    assert flags == sorted(flags, reverse=True)
    assert flags[4] and not flags[-1]


def test_scarce_matched_numbers_come_again_with_other_names_before_wider_ones():
    problem = (
        "Nora has worked for 730 days. How many years is that?",
        "730/365=<<730/365=2>>2\n#### 2",
    )
    assert not all(variant.matched for variant in vary(*problem, count=5, kind="numbers"))
    assert [variant.matched for variant in set(vary(*problem, count=5))] == [True] * 5


@pytest.mark.parametrize("kind", ["names", "noop"])
def test_variants_with_the_same_numbers_are_matched(kind):
    assert all(variant.matched for variant in vary(*crates(6, 24, 37, "Nora"), count=3, kind=kind))


@pytest.mark.slow
def test_matched_variants_of_real_keys_are_no_harder(mirrored):
    rows = [json.loads(line) for line in mirrored("gsm8k", "train.jsonl").read_text().splitlines()[:100]]
    pairs = []
    for row in rows:
        with suppress(Skip):
            variants = vary(row["question"], row["answer"], count=5)
            old = difficulty_of(row["answer"])
            pairs += [(old, difficulty_of(variant.answer)) for variant in variants if variant.matched]
    assert len(pairs) > 0.7 * 5 * len(rows)
    assert 0.42 < sum(new.answer_size > old.answer_size for old, new in pairs) / len(pairs) < 0.58
    before, after = (sum(one.long_multiplications for one in side) for side in zip(*pairs, strict=True))
    assert after <= 1.15 * before
