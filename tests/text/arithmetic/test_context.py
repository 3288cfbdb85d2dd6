import pytest

from mathaudit.text.arithmetic.context import reason_in_context
from mathaudit.text.arithmetic.full import read_steps

FAR = "We work it out one part at a time. " * 4

EXCUSED = [
    ("denied", "", "Trying 2 gives 2 * 2 + 3 = 9, which does not hold."),
    ("denied", "", "Then 5 + 3 = 9. This is a contradiction."),
    ("denied", "", "Check: 4 * 3 + 1 = 15 ✗"),
    ("denied", "", "For 3 we get 3 * 3 + 2 = 14 (no)."),
    ("denied", "", "We would need 6 + 7 = 15."),
    ("denied", "", "Now check whether 3^2 + 4^2 = 6^2."),
    ("denied", "", "It is not true that 2 + 2 = 5."),
    ("denied", "", "We get 1 + 4 = 7, so this root is extraneous."),
    ("modulus_or_base", "", "In octal, 5 + 7 = 14."),
    ("modulus_or_base", "", "In hexadecimal 9 + 9 = 12."),
    ("modulus_or_base", "", "Using base eight, 7 * 2 = 16."),
    ("modulus_or_base", "", "In Z_5, 3 * 4 = 2."),
    ("modulus_or_base", "", "In Z/6Z we have 2 * 3 = 0."),
    ("modulus_or_base", "", "Over GF(2), 1 + 1 = 0."),
    ("modulus_or_base", "", "In the field of order 11, 4 * 3 = 1."),
    ("modulus_or_base", "", f"All of this is modulo 9. {FAR} Then 7 * 8 = 2."),
    ("modulus_or_base", "Find the remainder when 38 * 45 is divided by 7.", "So 3 * 3 = 2."),
    ("modulus_or_base", "Add 25 and 14 in base 6.", "So 25 + 14 = 43."),
    ("last_digits", "", "The last two digits of 76 * 76 = 76."),
    ("last_digits", "", "Only the ones digit counts, so 8 * 4 = 2."),
    ("last_digits", "What is the units digit of 27 * 39?", "We have 7 * 9 = 3."),
    ("defined_operator", "If a*b = a + b - ab, find 3*4.", "So 3*4 = -5."),
    ("defined_operator", "Define x + y as 2x - y. What is 4 + 1?", "4 + 1 = 7"),
    ("defined_operator", "If '+' means times, what is 6 + 3?", "6 + 3 = 18"),
    ("defined_operator", "If 2 + 3 = 10 and 7 + 2 = 63, what is 6 + 5?", "6 + 5 = 66"),
    ("defined_operator", "", "Let p * q = p^2 + q. Then 3 * 2 = 11."),
    ("unstated_unit", "A stamp costs 20 cents. What do 45 cost?", "They cost 20 * 45 = $9."),
    ("unstated_unit", "A stamp costs 20¢. What do 45 cost?", "They cost <<20*45=9>>9 dollars."),
    ("unstated_unit", "A stamp costs $0.20. What do 45 cost?", "They cost 20 * 45 = $9."),
    ("unstated_unit", "She tips twenty percent of $45.", "The tip is 20 * $45 = $9."),
    ("unstated_unit", "", "The tip is 20%.\nThat is 45 * 20 = 9."),
    ("unstated_unit", "She tips 20% on $20.", "She pays 20 + 20 * 20 = $24."),
    ("unstated_unit", "He has 45 quarters and 3 dimes.", "He has 25 * 45 + 10 * 3 = $11.55."),
]
NOT_EXCUSED = [
    ("", "So we would need 6 * 4 = 26 tiles."),
    ("", "She would need 6 * 4 = 26."),
    ("", "The base of the ramp is 5 + 7 = 13 cm."),
    ("", "A field with 12 cows needs 12 * 3 = 35 bales."),
    ("", "The hexagon has 6 * 4 = 26 dots."),
    ("", "She has 5 + 3 = 9 pens. How many are left?"),
    ("Find the remainder when 38 * 45 is divided by 7.", "So 38 * 45 = 1720."),
    ("What is the units digit of 27 * 39?", "We have 7 * 9 = 62."),
    ("Define a * b = 3a + b. Find 5 * 2.", "We get 15 + 2 = 18."),
    ("If x + y = 10 and x = 3, find y + 1.", "We get 7 + 1 = 9."),
    ("If a * b = 12 and a = 3, find 5b.", "We get 5 * 4 = 25."),
    ("He buys 20 shirts at $45.", "They cost 20 * 45 = $9."),
    ("He buys 20 shirts at $45, with 5% tax.", "They cost 20 * 45 = $9."),
    ("A stamp costs 20 cents. What do 45 cost?", "They cost 20 * 45 = $8."),
    ("She tips 20% of $45.", "The tip is 20 * 45 = $90."),
]


@pytest.mark.parametrize(("reason", "question", "solution"), EXCUSED)
def test_the_context_may_excuse_sides_that_differ(reason, question, solution):
    assert read_steps(solution, question)[-1].reason == reason


@pytest.mark.parametrize(("question", "solution"), NOT_EXCUSED)
def test_words_that_only_look_like_a_context_excuse_nothing(question, solution):
    assert read_steps(solution, question)[-1].verdict == "WRONG"


@pytest.mark.parametrize(
    ("lead", "question", "reason"),
    [
        (r"In $\mathbb{Z}/8\mathbb{Z}$, ", "", "modulus_or_base"),
        (r"Over $\mathbb{F}_{3}$, ", "", "modulus_or_base"),
        ("So ", r"Let $a \ast b = a^2 - b$.", "defined_operator"),
        (r"Let $n \in \mathbb{Z}$. Then ", "", None),
    ],
)
def test_the_rules_read_latex_too(lead, question, reason):
    text = rf"{lead}$5 \ast 5 = 1$."
    assert reason_in_context(text, len(lead), len(text) - 1, question) == reason
