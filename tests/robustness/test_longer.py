"""`vary --kind longer`: a given quantity follows from added facts."""

import re
from fractions import Fraction
from operator import add, mul, sub, truediv

import pytest

from mathaudit import Skip, vary
from mathaudit.text.mentions import mentions_in

PENS = (
    "Ann has 24 pens. She gives away 7 pens. How many pens does Ann have now?",
    "She has 24-7=<<24-7=17>>17 pens.\n#### 17",
)
KITE = (
    "A kite costs $18.50. Tom buys 4 kites. How much does he pay?",
    "He pays 18.5*4=$<<18.5*4=74>>74.\n#### 74",
)
WALK = (
    "Ravi walks for 45 minutes a day. If he does so for 12 days, how many minutes does he walk?",
    "He walks 45*12=<<45*12=540>>540 minutes.\n#### 540",
)
OPERATIONS = {"+": add, "-": sub, "*": mul, "/": truediv}


def longer(problem, count=40):
    return vary(*problem, count=count, kind="longer")


def numbers_in(text):
    return {Fraction(str(mention.value)) for mention in mentions_in(text)}


@pytest.mark.parametrize("problem", [PENS, KITE, WALK])
def test_the_added_steps_lead_from_stated_numbers_to_the_hidden_one(problem):
    question, solution = problem
    variants = longer(problem)
    assert len({variant.question for variant in variants}) == 40
    assert [variant.added_steps for variant in variants] == [1, 2] * 20
    for variant in variants:
        assert variant.answer.endswith(f"\n{solution}")
        steps = re.findall(r"<<([\d.]+)(.)([\d.]+)=([\d.]+)>>", variant.answer.removesuffix(solution))
        assert len(steps) == variant.added_steps
        known = numbers_in(variant.question)
        (hidden,) = numbers_in(question) - known
        for base, sign, by, result in steps:
            assert Fraction(base) in known
            assert OPERATIONS[sign](Fraction(base), Fraction(by)) == Fraction(result)
            known = {Fraction(result)}
        assert known == {hidden}
        assert re.search(r"\. How m[^.]*\?\Z|\. If [^.]*\?\Z", variant.question)


def test_the_wording_says_what_the_step_does():
    said = {"*": "twice|times", "/": "half|a third", "+": r"\d more", "-": r"\d fewer"}
    compared = [one for one in longer(PENS, 200) if ", who has" in one.question and one.added_steps == 1]
    signs = [re.search(r"<<\d+(.)", variant.answer)[1] for variant in compared]
    assert set(signs) == set(said)
    assert all(re.search(said[sign], one.question) for sign, one in zip(signs, compared, strict=True))


def test_a_key_without_annotations_gains_none():
    assert all("<<" not in one.answer for one in longer((PENS[0], "She has 24-7=17 pens.\n#### 17")))


def test_no_new_person_comes_in_where_everyone_is_counted():
    question = "Ann has 24 pens. Bob has 17 pens. How many pens do they have together?"
    variants = longer((question, "24+17=<<24+17=41>>41\n#### 41"))
    assert variants
    assert not any("who has" in variant.question for variant in variants)


def test_no_sentence_comes_between_a_number_and_a_look_back_to_it():
    question = "Ann has 24 pens. Bob has half that many. How many pens does Bob have?"
    for variant in longer((question, "24/2=<<24/2=12>>12\n#### 12")):
        assert re.match(r"Ann has a certain number of pens \([^()]+\)\. Bob has half", variant.question)


@pytest.mark.parametrize("look_back", ["Bob saves half as much as that.", "She lends Bob half of it."])
def test_a_pronoun_cannot_be_taken_for_an_added_amount(look_back):
    question = f"Ann saves $48. {look_back} How much does Bob have?"
    for variant in longer((question, "48/2=<<48/2=24>>24\n#### 24")):
        assert f"). {look_back}" in variant.question


@pytest.mark.parametrize(
    "second", ["and Bob has twice as many", "and Bob has double that", "which is half of Bob's"]
)
def test_a_fact_does_not_follow_a_second_quantity_that_it_could_be_about(second):
    question = f"Ann has 24 pens {second}. How many pens does Bob have?"
    for variant in longer((question, "24*2=<<24*2=48>>48\n#### 48")):
        assert f") {second}. How" in variant.question


def test_a_condition_about_this_stays_next_to_its_number():
    question = "Ann has 24 pens. If this is half of Bob's stock, how many pens does Bob have?"
    for variant in longer((question, "24*2=<<24*2=48>>48\n#### 48")):
        assert "). If this is" in variant.question


def test_the_rate_of_one_occasion_has_no_history():
    question = "A burst pipe spills 24 gallons per hour. How much does it spill in 15 hours?"
    variants = longer((question, "24*15=<<24*15=360>>360\n#### 360"))
    assert variants
    assert not any("last year" in variant.question for variant in variants)


def test_a_seller_who_is_named_again_is_the_same_one():
    again = [one.question for one in longer(KITE, 200) if one.question.count("seller") == 2]
    assert again
    assert all("another seller's price. The other seller's price is" in question for question in again)


def test_the_solution_tells_the_hidden_number_from_stated_ones_of_the_same_things():
    assert all(
        re.search("^(Ann has|The unstated number of pens is) ", one.answer, re.M) for one in longer(PENS)
    )


@pytest.mark.parametrize(
    ("question", "solution"),
    [
        ("Ann has 24 pens. The 24 pens are shared by two. How many are in a share?", "24/2=12\n#### 12"),
        ("Ann has a $20 bill and spends half. How much is left?", "20/2=10\n#### 10"),
    ],
)
def test_a_number_that_cannot_be_hidden_is_skipped(question, solution):
    with pytest.raises(Skip, match="no given quantity"):
        longer((question, solution))


def test_brackets_do_not_part_a_length_from_its_adjective():
    question = "A pole is 24 feet long. A post is half that long. How long is the post?"
    with pytest.raises(Skip, match="no added facts"):
        longer((question, "24/2=<<24/2=12>>12\n#### 12"))


def test_an_added_product_is_about_as_round_as_the_hidden_number():
    question = "A van costs $45000. Ann pays half. How much does Ann pay?"
    answers = " ".join(one.answer for one in longer((question, "45000/2=<<45000/2=22500>>22500\n#### 22500")))
    factors = re.findall(r"<<(\d+)\*", answers)
    assert factors
    assert all(len(factor.rstrip("0")) <= 2 for factor in factors)
