import json
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mathaudit import Skip, check_solution, vary
from mathaudit.keys.check import is_safe
from mathaudit.robustness.variants.names import NEW_NAMES

JAM = (
    "Nora fills 14 jars a day for 9 days. She gives away 26 jars and sells the rest for $8 each. "
    "How much does Nora earn?",
    "Nora fills 14 * 9 = <<14*9=126>>126 jars.\nShe sells 126 - 26 = <<126-26=100>>100 jars.\n"
    "She earns 100 * $8 = $<<100*8=800>>800.\n#### 800",
)


def numbers(text):
    return [Fraction(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)]


def answer(variant):
    return numbers(variant.answer)[-1]


def problem(question, *sums):
    steps = "".join(f"That makes {one.replace('=', ' = <<' + one + '>>')}.\n" for one in sums)
    return question, f"{steps}#### {sums[-1].partition('=')[2]}"


# Each with its answer as a function of the question's numbers, or None where the story would not hold.
SOLVED = {
    "plain": (JAM, lambda a, b, c, d: (a * b - c) * d if a * b > c else None),
    "an even share": (
        problem(
            "A class of 28 forms teams of 4. Each team gets 15 cards. How many cards?", "28/4=7", "7*15=105"
        ),
        lambda a, b, c: a / b * c if a % b == 0 else None,
    ),
    "a percentage and its complement": (
        problem("A coat costs $240. It is sold at 30% off. What does it cost now?", "240*.7=168"),
        lambda a, b: a * (100 - b) / 100 if b < 100 else None,
    ),
    "a constant that equals a given": (
        problem("A hen lays 7 eggs a day. A box adds 30. How many in a week?", "7*7=49", "49+30=79"),
        lambda a, b: 7 * a + b,
    ),
    "a fact": (
        problem("There are 12 inches in a foot. A rope is 35 feet long. How many inches?", "35*12=420"),
        lambda a, b: 12 * b if a == 12 else None,
    ),
    "a result that equals a given": (
        problem("Ida has 30 pens and buys 15 packs of 2. How many pens has she?", "15*2=30", "30+30=60"),
        lambda a, b, c: a + b * c,
    ),
    "a list": (
        problem("In 3 tests Ida scored 70, 80 and 96. What is her average?", "70+80+96=246", "246/3=82"),
        lambda count, *scores: sum(scores) / 3 if count == 3 else None,
    ),
    "a total that no step uses": (
        problem(
            "Ida has 21 hats. 5 of them cost $30 each and 16 of them cost $45 each. What are they worth?",
            *("5*30=150", "16*45=720", "150+720=870"),
        ),
        lambda a, b, c, d, e: b * c + d * e if a == b + d else None,
    ),
    "a step in the head": (
        problem("Ida and her 5 friends each pay $35. How much do they pay?", "6*35=210"),
        lambda a, b: (a + 1) * b,
    ),
    "a limit that no step uses": (
        problem(
            "Orders over $90 get $15 off. Ida buys 4 lamps at $26. What is the bill?", "4*26=104", "104-15=89"
        ),
        lambda a, b, c, d: c * d - b if c * d > a else None,
    ),
    "a share that follows from another": (
        problem("She needs 0.75 bags a guest, as 1/4 stay away. There are 40 guests. Bags?", "40*.75=30"),
        lambda a, _, __, b: a * b if a == Fraction(3, 4) else None,
    ),
    "days of a week": (
        problem("Ida swims 4 days a week, 25 laps each time. How many laps a week?", "4*25=100"),
        lambda a, b: a * b if a <= 7 else None,
    ),
    "a day that follows the others": (
        problem(
            "A trail is 200 km. Ida walks 15 km for 11 days. What is left on the 12th?",
            "15*11=165",
            "200-165=35",
        ),
        lambda a, b, c, d: a - b * c if d == c + 1 else None,
    ),
}


@pytest.mark.parametrize(("original", "solve"), SOLVED.values(), ids=SOLVED)
def test_each_key_is_what_its_question_gives(original, solve):
    variants = vary(*original, count=15, kind="numbers")
    assert len(set(variants)) == 15
    assert len(set(map(answer, variants))) > 5
    for variant in variants:
        assert answer(variant) == solve(*numbers(variant.question)), variant.question
        assert answer(variant).denominator == 1
        assert is_safe(check_solution(variant.answer, variant.question))


@settings(max_examples=40)
@given(st.lists(st.integers(2, 30), min_size=4, max_size=4), st.integers())
def test_keys_are_right_whichever_numbers_coincide(given_numbers, seed):
    a, b, c, d = given_numbers
    question = f"A shed has {a} racks of {b} pots and {c} loose pots. Each pot costs ${d}. What do all cost?"
    original = problem(
        question, f"{a}*{b}={a * b}", f"{a * b}+{c}={a * b + c}", f"{a * b + c}*{d}={(a * b + c) * d}"
    )
    for variant in vary(*original, count=5, seed=seed, kind="numbers"):
        a, b, c, d = numbers(variant.question)
        assert answer(variant) == (a * b + c) * d


def test_the_solution_is_rewritten_in_its_own_words():
    (variant,) = vary(*JAM, kind="numbers")
    a, b, c, d = map(int, numbers(variant.question))
    left = a * b - c
    assert variant.answer == (
        f"Nora fills {a} * {b} = <<{a}*{b}={a * b}>>{a * b} jars.\n"
        f"She sells {a * b} - {c} = <<{a * b}-{c}={left}>>{left} jars.\n"
        f"She earns {left} * ${d} = $<<{left}*{d}={left * d}>>{left * d}.\n#### {left * d}"
    )


def test_numbers_keep_their_style_and_articles_agree():
    original = problem(
        "Six crates each hold an 18-pound cheese worth $1,200.00. What is the weight?", "6*18=108"
    )
    for variant in vary(*original, count=40, kind="numbers"):
        found = re.match(r"([A-Z][a-z-]+) crates each hold (an?) (\d+)-pound", variant.question)
        assert found[1] != "One"
        assert (found[2] == "an") == (found[3] in ("8", "11", "18"))


def test_a_seed_gives_the_same_variants_and_another_seed_others():
    assert vary(*JAM, count=5, seed=1) == vary(*JAM, count=5, seed=1) != vary(*JAM, count=5, seed=2)


def test_names_agree_with_their_pronouns_and_change_everywhere():
    question = "James and Nora live in Georgia. He gives her 4 of James' 9 figs. How many has he left?"
    for variant in vary(question, "James has 9-4=<<9-4=5>>5 left.\n#### 5", count=20, kind="names"):
        him, her = re.match(r"(\w+) and (\w+) live in Georgia", variant.question).groups()
        assert him in NEW_NAMES["male"].split()
        assert her in NEW_NAMES["female"].split()
        assert f"{him}'s 9 figs" in variant.question
        assert variant.answer == f"{him} has 9-4=<<9-4=5>>5 left.\n#### 5"


@pytest.mark.parametrize(
    ("original", "kind", "reason"),
    [
        ((JAM[0], JAM[1].replace("126", "125")), "names", "wrong step"),
        ((JAM[0], "It is plain to see.\n#### 800"), "noop", "no printed arithmetic"),
        (problem("Her sister Nora is 9. Is nora's cat 4 years younger?", "9-4=5"), "names", "no first name"),
        (
            problem("A shop opens at 9 am and closes at 11 am. For how long?", "11-9=2"),
            "both",
            "9 is a label",
        ),
        (problem("She saves $2, then $4, in a pattern. What is next?", "4*2=8"), "both", "follow a rule"),
        (("x " * 6000, JAM[1]), "both", "over 10,000 characters"),
    ],
)
def test_a_skipped_item_says_why(original, kind, reason):
    with pytest.raises(Skip, match=reason):
        vary(*original, kind=kind)


@pytest.mark.parametrize("blank", ["\N{NO-BREAK SPACE}", "\t", "  "])
def test_other_blanks_give_the_same_variants(blank):
    question, solution = SOLVED["a fact"][0]
    pasted = " " + re.sub(r"(?<=\w) ", blank, question)
    assert vary(pasted, solution, count=5) == vary(question, solution, count=5)


def test_most_real_keys_give_variants_that_pass_the_step_check(mirrored):
    rows = [json.loads(line) for line in mirrored("gsm8k", "train.jsonl").read_text().splitlines()[:200]]
    varied = 0
    for row in rows:
        try:
            variants = vary(row["question"], row["answer"], count=3)
        except Skip:
            continue
        varied += 1
        for variant in variants:
            assert answer(variant) != numbers(row["answer"])[-1]
            assert is_safe(check_solution(variant.answer, variant.question, "full"))
    assert varied > 150
