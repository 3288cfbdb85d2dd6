"""New numbers must leave a story whole, and mathematics must be left alone."""

import re
from fractions import Fraction

import pytest

from mathaudit import Skip, vary


def numbers(text):
    return [Fraction(number) for number in re.findall(r"\d*\.?\d+", text)]


def key(*lines):
    return "\n".join(lines) + f"\n#### {numbers(lines[-1])[-1]}"


# Each with what must hold of the question's numbers and the answer.
STORIES = {
    "a level that rises": (
        "A pump moves 42 buckets. After a repair that rose to 47 daily. What is the sum of the rates?",
        key("It is 42 + 47 = 89."),
        lambda before, after, _: before < after,
    ),
    "marks": (
        "Ida's test scores were 96 and 88. What is their sum?",
        key("It is 96 + 88 = 184."),
        lambda one, other, _: max(one, other) <= 100,
    ),
    "a runner's speed": (
        "Ida runs at 9 mph for 4 hours and drives 21 miles. How far does she go?",
        key("She runs 9 * 4 = 36 miles.", "She goes 36 + 21 = 57 miles."),
        lambda speed, *_: speed <= 13,
    ),
    "a fact of a game": (
        "A deck has 52 cards. Ida loses 14. How many are left?",
        key("She has 52 - 14 = 38."),
        lambda deck, *_: deck == 52,
    ),
    "a fact of the alphabet": (
        "The alphabet has 21 consonants. Ida carves 14. How many are left?",
        key("There are 21 - 14 = 7."),
        lambda consonants, *_: consonants == 21,
    ),
    "banknotes": (
        "Ida has 7 notes, all 20s, and $33 in coins. How much has she?",
        key("The notes are 7 * 20 = 140.", "She has 140 + 33 = 173."),
        lambda _, note, *rest: note == 20,
    ),
    "a count that a word tells again": (
        "Ida's 3 sons are triplets. Each eats 14 figs. How many figs is that?",
        key("It is 3 * 14 = 42."),
        lambda sons, *_: sons == 3,
    ),
    "a count that the key tells again": (
        "A tent has 2 sloping panels of 34 square feet. What is the area?",
        key("Both panels have 2 * 34 = 68."),
        lambda panels, *_: panels == 2,
    ),
    "two sorts": (
        "A club of 46 forms 2 equal teams of adults and teens. How many teens are there?",
        key("There are 46 / 2 = 23."),
        lambda _, teams, answer: teams == 2,
    ),
    "a span that goes on": (
        "Ida reads 23 pages daily for 4 days, and 17 on the fifth day. How many pages is that?",
        key("First 23 * 4 = 92.", "Then 92 + 17 = 109."),
        lambda _, days, *rest: days == 4,
    ),
    "a part of a result": (
        "Ida has 18 beads and drops half. She finds only 7 again. How many has she?",
        key("She keeps 18 / 2 = 9.", "She has 9 + 7 = 16."),
        lambda beads, found, _: found < beads / 2,
    ),
    "a total that equals a result": (
        "Ida digs 5 hours at $13 and 3 hours at half of $16. What does she earn in 8 hours?",
        key("Half is 16 / 2 = 8.", "Then 3 * 8 = 24.", "Also 5 * 13 = 65.", "So 65 + 24 = 89."),
        lambda one, _, other, rate, hours, answer: one + other == hours,
    ),
    "the rest of a percentage that equals a given": (
        "Of 70 hens, 30% are brown. Each of the others lays 9 eggs. How many eggs is that?",
        key("The others are 100% - 30% = 70%.", "That is 70 * 70/100 = 49.", "They lay 49 * 9 = 441."),
        lambda hens, brown, eggs, answer: answer == hens * (100 - brown) / 100 * eggs,
    ),
    "a percentage used as a fraction": (
        "Ida buys 4 lamps at $36 and a rug at 25% of a lamp's price. What does she pay?",
        key("The lamps are 4 * 36 = 144.", "The rug is 36 / 4 = 9.", "She pays 144 + 9 = 153."),
        lambda lamps, price, share, answer: answer == lamps * price + price * share / 100,
    ),
    "a 1 that is a hundredth of a result": (
        "Half of 200 fish are carp, with three times as many old as young. 13 young leave. How many stay?",
        key("There are 200 / 2 = 100 carp.", "The young are 1/4 * 100 = 25.", "That leaves 25 - 13 = 12."),
        lambda fish, gone, answer: answer == fish / 8 - gone,
    ),
    "one span in two units": (
        "Ida pays $23 daily for 14 days. What do these 2 weeks cost?",
        key("They cost 23 * 14 = 322."),
        lambda _, days, weeks, answer: days == 7 * weeks,
    ),
    "a conversion": (
        "There are 2 pints per quart. How many pints are in 37 quarts?",
        key("There are 2 * 37 = 74."),
        lambda pints, *_: pints == 2,
    ),
    "a range": (
        "A school has years 4 – 7, each of 26 pupils. How many pupils has it?",
        key("It has 4 * 26 = 104."),
        lambda first, last, pupils, answer: answer == (last - first + 1) * pupils,
    ),
    "a rest that equals what was taken": (
        "Ida has 48 figs and eats 6 daily for 4 days. She sells the rest at $13. What does she get?",
        key("She eats 6 * 4 = 24.", "She gets 24 * 13 = 312."),
        lambda figs, daily, days, price, answer: answer == (figs - daily * days) * price,
    ),
    "a noun that tells a given from a result": (
        "Of 34 pets, 17 cats are inside and the rest are dogs. Each cat eats 6 fish. How many fish?",
        key("There are 34 - 17 = 17 dogs.", "The cats eat 17 cats * 6 = 102."),
        lambda _, cats, fish, answer: answer == cats * fish,
    ),
    "a whole that a step uses": (
        "Of 20 pupils, 15 pupils get 8 figs and 5 pupils get 4. What is the average?",
        key("They get 15 * 8 + 5 * 4 = 140.", "That is 140 / 20 = 7."),
        lambda whole, one, _, other, *rest: whole == one + other,
    ),
    "all but the last": (
        "Of 900 figs, 15 owls take 40 each. The sixteenth owl takes the rest. How many is that?",
        key("They take 15 * 40 = 600.", "That leaves 900 - 600 = 300."),
        lambda _, owls, *rest: owls == 15,
    ),
    "a time of day": (
        "From 1 pm a tap adds 4 liters an hour. At what time has it added 44?",
        key("It takes 44 / 4 = 11 hours.", "That is at 1 + 11 = 12."),
        lambda *numbers: numbers[-1] <= 12,
    ),
    "a total that the key splits by eye": (
        "Of 46 pots, 7 broke, one more red than blue. Ida buys the red ones again. How many has she?",
        key("So 3 were blue and 3 + 1 = 4 red.", "She kept 46 - 7 = 39.", "She has 39 + 4 = 43."),
        lambda pots, broken, answer: answer == pots - broken + (broken + 1) / 2,
    ),
    "a part found by eye that equals a word": (
        "Of 46 pots, 5 broke, one more red than blue. Ida buys twice the blue ones. How many has she?",
        key("So 2 were blue, 2 + 1 = 3 red.", "She buys 2 * 2 = 4.", "So 46 - 5 + 4 = 45."),
        lambda pots, broken, answer: answer == pots - 1,
    ),
    "a count told twice, which equals an unsaid one": (
        "Ida has 2 vans. On each weekend day she earns $34 and $9. What is that for each of the 2 vans?",
        key("A day brings 34 + 9 = 43.", "She earns 43 * 2 = 86.", "That is 86 / 2 = 43."),
        lambda vans, pay, tip, _, answer: answer == 2 * (pay + tip) / vans,
    ),
    "a stated equivalent": (
        "A farm has 7 plots. If 1 plot is equal to 4840 paces, how many paces is that?",
        key("It is 7 * 4840 = 33880."),
        lambda plots, _, paces, answer: paces == 4840,
    ),
    "the pieces of a shape": (
        "Ida lays 6-straw triangles. How many straws do 14 take?",
        key("They take 6 * 14 = 84."),
        lambda straws, *_: straws % 3 == 0,
    ),
    "a height in inches": (
        'Ida is twice as tall as her son, who is 34" tall. Her hat adds 5". How high is its top?',
        key('She is 34 * 2 = 68".', 'With it, 68 + 5 = 73".'),
        lambda son, *_: 2 * son <= 80,
    ),
    "a height in feet": (
        "Ida is 5 feet tall. Her kite is 23 times as high. How high is it?",
        key("It is 5 * 23 = 115."),
        lambda height, *_: height <= 6,
    ),
    "cents": (
        "Ida buys 14 stamps at 35 cents. How many dollars is 20 times that?",
        key("They cost 14 * 0.35 = 4.9.", "That makes 4.9 * 20 = 98."),
        lambda stamps, cents, times, answer: answer == stamps * cents * times / 100,
    ),
}


@pytest.mark.parametrize(("question", "solution", "holds"), STORIES.values(), ids=STORIES)
def test_a_story_holds_with_new_numbers(question, solution, holds):
    for variant in vary(question, solution, count=25, kind="numbers"):
        assert holds(*numbers(variant.question), numbers(variant.answer)[-1]), variant


def test_a_result_told_before_its_reason_changes_with_it():
    solution = key("She has $26 because 17 + 9 = 26", "The hat cost $13 because 26 - 13 = 13")
    question = "Ida has $17 and finds $9. After buying a hat she has $13. What did it cost?"
    for variant in vary(question, solution, count=10, kind="numbers"):
        told, *_, result = numbers(variant.answer.splitlines()[1])
        assert told == result


def test_a_number_word_in_a_compound_changes_with_its_number():
    solution = key("The six-seat vans hold 14 * 6 = 84.")
    for variant in vary(
        "There are 14 vans with six places each. How many fit?", solution, 10, kind="numbers"
    ):
        assert f"The {re.search(r'with (.*) places', variant.question)[1]}-seat" in variant.answer


@pytest.mark.parametrize(
    ("question", "solution", "reason"),
    [
        (r"If $4x = 28$, what is $x$?", r"It is $28/4=\boxed{7}$.", "formula"),
        (r"Find \[\begin{vmatrix}5&2\\3&4\end{vmatrix}\]", r"$5\cdot4-2\cdot3=\boxed{14}$", "formula"),
        ("What is 15 less than 3^4 + 9?", key("It is 90 - 15 = 75."), "formula"),
        (r"Add 14 and 9. [asy]draw((0,0)--(14,9));[/asy]", r"$14+9=\boxed{23}$", "diagram"),
        ("Which number is first divisible by 7 and 9?", key("It is 7 * 9 = 63."), '"divisible"'),
        ("Two primes are 5 and 13. Multiply them.", r"$5\cdot 13=\boxed{65}$", '"primes"'),
        ("Share 36 figs among 4 owls.", r"As $4n=36$, $36/4=\boxed{9}$.", "more than arithmetic"),
        ("Share 36 figs among 4 owls of 17.", r"$36/4=\boxed{9}$", "role of 17"),
    ],
)
def test_mathematics_is_skipped_with_the_reason(question, solution, reason):
    with pytest.raises(Skip, match=reason):
        vary(question, solution, kind="numbers")


def test_a_typeset_story_is_varied():
    question = "A crate holds $14$ melons. How many do $6$ crates hold?"
    for variant in vary(question, r"They hold $14\cdot 6=\boxed{84}$.", count=5, kind="numbers"):
        melons, crates = numbers(variant.question)
        assert numbers(variant.answer) == [melons, crates, melons * crates]


@pytest.mark.parametrize("kept", ["Pascal", "Euler", "Simon"])
def test_a_name_that_a_result_bears_stays(kept):
    question = f"Nora has 14 sums and uses {kept}'s rule on 5. How many are left?"
    for variant in vary(question, key("There are 14 - 5 = 9."), count=5, kind="names"):
        assert kept in variant.question
        assert "Nora" not in variant.question


@pytest.mark.parametrize(("name", "slip"), [("William", "Williams"), ("Martha", "Marta")])
def test_a_misspelt_name_is_not_two_people(name, slip):
    question = f"{name} has 14 figs. Nora takes 5 that {slip} picked. How many are left?"
    for variant in vary(question, key("There are 14 - 5 = 9."), count=5, kind="names"):
        assert {name, slip} <= set(variant.question.split())


@pytest.mark.parametrize(
    ("question", "kept"),
    [
        ("Nora ate 14 figs, while George ate 5 of her own figs. How many is that?", "George"),
        ("On Midsummer's Eve, Nora ate 14 figs and 5 plums. How many is that?", "Eve"),
    ],
)
def test_a_name_stays_if_it_may_not_be_what_it_seems(question, kept):
    for variant in vary(question, key("It is 14 + 5 = 19."), count=5, kind="names"):
        assert kept in variant.question
        assert "Nora" not in variant.question
