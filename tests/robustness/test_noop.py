import re

import pytest

from mathaudit import Skip, vary
from mathaudit.robustness.variants.asides import ASIDES, LAST_RESORTS

PLUMS = "Nora picks 48 plums. Omar picks 17 pears. How much fruit do they pick?"
LAMPS = "Omar buys 7 lamps. Each lamp costs $40. How much does Omar pay?"


def noops(question, *sums, count=300):
    steps = "".join(f"That makes {one.replace('=', ' = <<' + one + '>>')}.\n" for one in sums)
    solution = f"{steps}#### {sums[-1].partition('=')[2]}"
    variants = vary(question, solution, count=count, kind="noop")
    assert {variant.answer for variant in variants} == {solution}
    return variants


def baits(variants):
    return {variant.question: variant.bait for variant in variants}


def test_a_clause_speaks_of_the_problems_own_things_just_before_the_asking():
    variants = noops(PLUMS, "48+17=65", count=6)
    told, asked = PLUMS.split("How")
    clauses = [variant.question.removeprefix(told).removesuffix(f"How{asked}") for variant in variants]
    assert all(re.fullmatch(r"[A-Z][^.?]*(plum|pear)s[^.?]*\. ", clause) for clause in clauses)
    assert len({re.sub(r"\S+ (of the|more|fewer)", "", clause) for clause in clauses}) == 6


def test_the_bait_is_the_keys_answer_for_the_baited_quantity():
    found = baits(noops(LAMPS, "7*40=280", count=2000))
    for clause, bait in [
        ("Two of the 7 lamps are a little older than the others.", 5 * 40),
        ("Omar was offered three more lamps but declined.", 10 * 40),
        ("A year earlier, the $40 price of the lamp had been $6 lower.", 7 * 34),
        ("A year earlier, the $40 price of the lamp had been 25% lower.", 7 * 30),
    ]:
        assert found[LAMPS.replace("How", f"{clause} How")] == str(bait)


def test_a_bait_is_whole_positive_and_wrong():
    question = "Nora bakes 60 muffins. She puts the muffins on 6 plates. How many muffins go on a plate?"
    variants = noops(question, "60/6=10")
    assert all(variant.bait.isdigit() and variant.bait not in ("0", "10") for variant in variants)


def test_a_part_is_less_than_its_whole():
    variants = noops("Omar has 5 cats. Nora has 90 hens. How many animals are there?", "5+90=95")
    parts = {found[1] for one in variants if (found := re.search(r"(\w+) of the 5 cats", one.question))}
    assert {part.lower() for part in parts} == {"one", "two", "three"}
    assert not any("One of the 5 cats are" in variant.question for variant in variants)


def test_a_clause_joins_the_condition_of_a_single_sentence():
    told, asked = "If Nora has 36 hens and Omar has 15 goats", ", how many animals do they have?"
    for variant in noops(told + asked, "36+15=51"):
        assert re.fullmatch(rf"{told}, and [^,.]+{re.escape(asked)}", variant.question)


@pytest.mark.parametrize(
    ("question", "step", "avoided"),
    [
        (
            "Nora picks 48 small plums. Omar picks 17 large plums. How many plums is that?",
            "48+17=65",
            "smaller",
        ),
        (
            "Omar buys 7 lamps this year. Each lamp costs $40. What does he pay this year?",
            "7*40=280",
            "earlier",
        ),
        ("Omar buys 7 lamps. Each lamp costs $40. What does he pay before tax?", "7*40=280", "includes"),
        ("Nora has 48 pens. Omar has 17 pens. How many more does she have than him?", "48-17=31", "Omar was"),
        ("A ferry carries 48 Danes. It takes on 17 hens. What is the head count?", "48+17=65", "Danes are"),
    ],
)
def test_a_clause_keeps_off_what_the_problem_is_about(question, step, avoided):
    assert not any(avoided in variant.question for variant in noops(question, step))


def test_a_pronoun_is_not_parted_from_its_noun():
    question = (
        "Nora has 48 pens. Omar needs a few pens. Nora gives him 17 pens. How many of these stay with her?"
    )
    for variant in noops(question, "48-17=31"):
        assert variant.question.endswith("17 pens. How many of these stay with her?")


def test_an_item_with_no_place_for_a_clause_is_skipped():
    with pytest.raises(Skip, match="where a clause could follow"):
        noops("How many legs do 13 cows and 9 goats have?", "13+9=22", "22*4=88")


def test_every_clause_has_a_number_of_its_own():
    assert all(re.search(r"\{(some|n|number|more|fewer|share)\}", one.text) for one in ASIDES + LAST_RESORTS)


@pytest.mark.parametrize(
    ("question", "said", "unsaid"),
    [
        (
            "Omar has 7 crates. Each crate has 24 plums. How many plums is that?",
            "24 plums in each crate",
            "every",
        ),
        (
            "Omar has 7 trees. Each tree grows 24 plums. How many plums is that?",
            "of every 24 plums",
            "every 7",
        ),
        ("Omar has 7 boxes with 24 plums each. How many plums is that?", "of the 7 boxes", "every 7"),
        (
            "Omar walked 7 miles a day for 24 days. How far is that?",
            "7 miles per day were",
            "miles per day are",
        ),
        ("Omar earns $7 an hour and works 24 hours. What is his pay?", "the pay of $7 per hour", "price"),
    ],
)
def test_a_clause_fits_the_rate_and_tense_of_its_quantity(question, said, unsaid):
    text = " ".join(variant.question for variant in noops(question, "7*24=168"))
    assert said in text
    assert unsaid not in text


def test_a_price_equal_to_a_percentage_takes_no_bait():
    question = "Omar buys 7 lamps. Each lamp costs $20. He pays a 20% deposit. How much is the deposit?"
    for variant in noops(question, "7*20=140", "140*0.2=28"):
        assert variant.question.count("$20") == 1


def test_clauses_that_name_a_person_or_thing_come_first():
    question = "Omar is at a fair. Entry there costs $40 and parking costs $17. What does he pay?"
    assert all(one.question.count("Omar") == 2 for one in noops(question, "40+17=57", count=10))
    assert any(one.question.count("Omar") == 1 for one in noops(question, "40+17=57", count=2000))


@pytest.mark.parametrize(
    ("told", "said", "unsaid"),
    [
        ("In a barn, 7 of the pens have 24 hens.", "of every 24 hens", "of the 24 hens"),
        ("A crate's height is 24 inches. There are 7 crates.", "height of 24", "length of 24"),
        ("A hall has 24 square feet of floor. There are 7 halls.", "7 halls", "different source"),
        ("A jug of milk costs $24. Omar buys 7 jugs.", "price of the jug of milk", "price of $24"),
        ("Omar likes a lamp that costs $24. He buys 7 lamps.", "price of the lamp", "price of $24"),
        ("At noon, 24 guests were rescued. A guest gets 7 buns.", "of the 24 guests", "joining"),
        ("Omar swam for 24 seconds. He did so 7 times.", "time of 24 seconds", "cutting"),
        ("A shed is 24 square feet. A barn is 7 times that.", "area of 24", "length of"),
        ("It snowed 24 inches. Later it snowed 7 times that.", "amount of 24", "length of"),
        ("Omar writes a check for $24. He buys 7 times that.", "amount of $24", "price of"),
        ("At noon, 24 mm of rain fell. There are 7 tanks.", "7 tanks", "rain fell are"),
        ("A frog croaks 24 times a minute. There are 7 frogs.", "7 frogs", "plan to raise"),
        ("A job pays $24. There are 7 jobs.", "$24 paid", "$24 spent"),
        ("A press made 24 cups of juice. There are 7 presses.", "7 presses", "different source"),
        ("Omar has been rowing for 24 years. Nora has 7 times that.", "time of 24 years", "plan to add"),
        ("There are 24 hens. A hen lays 7 eggs.", "than the current 24", "than the 24."),
    ],
)
def test_a_clause_calls_its_quantity_what_it_is(told, said, unsaid):
    text = " ".join(one.question for one in noops(f"{told} What is the total?", "7*24=168", count=2000))
    assert said in text
    assert unsaid not in text


def test_no_clause_speaks_of_a_moment_as_a_length_of_time():
    question = (
        "Omar wants to come 7 minutes before the show. His walk takes 24 minutes. How early does he go?"
    )
    assert all(variant.question.count(" 7 minutes") == 1 for variant in noops(question, "7+24=31"))


def test_a_clause_adds_no_trifle_to_a_large_sum():
    variants = noops("Omar earns $48000 a year. What does he earn in 7 years?", "48000*7=336000", count=2000)
    assert all(abs(int(one.bait) - 336000) >= 7 * 480 for one in variants)
