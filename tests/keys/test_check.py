import csv
import json

import pytest

from mathaudit import check_solution
from mathaudit.keys.check import is_safe


@pytest.mark.parametrize(
    ("solution", "item_class", "held"),
    [
        ("<<2+2=4>>4", "REFUSED", False),
        ("<<2+2=5>> <<5//2=2>>\n#### 2", "REFUSED", False),
        ("2 + 2 = <<2+2=4>>5\n#### 4", "PRINTED_STEP_WRONG", True),
        ("2 + 2 = 5\n#### 5", "PRINTED_STEP_WRONG", False),
        ("w-1=3\n#### 4", "NO_STEPS", False),
        ("<<10/3=3.3>>\n#### 3.3", "ROUNDED_STEP", False),
        ("<<1000*2=2000>>\n#### 2,000", "REPRODUCED", True),
        ("<<1+1=2>> and 2 - 5 = -3\n#### -3", "ANSWER_IN_PROSE", True),
        ("<<1+1=2>> <<2+1=3>>\n#### 2", "ANSWER_UNDERIVED", True),
    ],
)
def test_the_first_class_that_fits(solution, item_class, held):
    check = check_solution(solution, reader="conservative")
    assert (check.item_class, check.answer_held) == (item_class, held)


@pytest.mark.parametrize(
    ("solution", "answer", "item_class"),
    [
        ("#### Step 1\n6 * 7 = 42\nThe answer is **42**.", "42", "ANSWER_IN_PROSE"),
        (r"\(600 \times 7 = 4200\), so \(\boxed{\$4{,}200}\)", "4200", "ANSWER_IN_PROSE"),
        (r"1 - 3/2 = -1/2, so \boxed{-\frac{1}{2}}", "-1/2", "ANSWER_IN_PROSE"),
        ("6 * 7 = 42\nA: 42", "42", "ANSWER_IN_PROSE"),
        ("6 * 7 = 42\n#### 42 pens", "42", "ANSWER_IN_PROSE"),
        ("6 * 7 = 42. After 7 days she has **42 pens**.", "42", "ANSWER_IN_PROSE"),
        ("In all, 6 * 7 = 42 pens.", "42", "ANSWER_IN_PROSE"),
        ("9 / 36 * 100% = 25%\n#### 25", "25", "ANSWER_IN_PROSE"),
        ("4n = 32\nn = 8\n#### 8", "8", "ANSWER_IN_PROSE"),
        ("6 * 7 = 42. So 7 days give 42 pens.", None, "REFUSED"),
        ("6 * 7 = 48. That is all.", None, "PRINTED_STEP_WRONG"),
        ("1 + 1 = 2 " * 200_000, None, "REFUSED"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_full_reader_needs_no_answer_line(solution, answer, item_class):
    check = check_solution(solution)
    assert (check.answer, check.item_class) == (answer, item_class)


def test_every_item_matches_the_published_audit(shared, mirrored):
    solutions = {
        split: [
            json.loads(line)["answer"]
            for line in mirrored("gsm8k", f"{split}.jsonl").read_bytes().splitlines()
        ]
        for split in ("test", "train")
    }
    published = list(csv.DictReader((shared / "cases/published-classes.csv").read_text("utf-8").splitlines()))
    assert len(published) == sum(map(len, solutions.values()))
    for row in published:
        check = check_solution(solutions[row["split"]][int(row["item"])], reader="conservative")
        prose = [step for step in check.steps if step.kind == "prose"]
        unread = sum(step.verdict == "UNREAD" for step in prose)
        wrong = next((step for step in check.steps if step.verdict == "WRONG"), None)
        assert row == row | {
            "class": check.item_class,
            "annotations": str(len(check.steps) - len(prose)),
            "prose_decided": str(len(prose) - unread),
            "prose_unread": str(unread),
            "witness": wrong.text if wrong else "",
            "exact": str(wrong.exact) if wrong else "",
            "answer_held": str(check.answer_held).lower() if wrong else "",
        }


@pytest.mark.parametrize(
    "line", ["#### {}", "The answer is {}.", "So it is $\\boxed{{{}}}$.", "It is {} in all."]
)
@pytest.mark.parametrize(
    "value",
    [
        *(
            r"36\pi",
            r"36 \pi",
            "36π",
            "36 pi",
            "36pi",
            r"36\sqrt{x}",
            r"\sqrt{36}",
            "√36",
            "sqrt(36)",
            "36^n",
            "e^{36}",
        ),
        *(
            "36½",
            "36/x",
            r"\frac{36}{x}",
            r"\frac{\pi}{36}",
            "36x",
            "x + 36",
            r"36 + \pi",
            r"36 \cdot \pi",
            "36k",
        ),
    ],
)
def test_a_number_inside_another_value_is_not_the_answer(line, value):
    check = check_solution(f"6 * 6 = 36\n{line.format(value)}")
    assert check.answer != "36"
    assert not is_safe(check)


@pytest.mark.parametrize(
    "value", ["36 pies", "36m", "$36/hour", "36 km/h", r"36^\circ", r"36\%", "x = 36", "**36**"]
)
def test_a_unit_leaves_the_answer_as_it_is(value):
    assert check_solution(f"6 * 6 = 36\nThe answer is {value}.").answer == "36"


@pytest.mark.parametrize(
    ("solution", "checked"),
    [
        ("17 * 23 = 391\nTwice that is 391 * 2 = 782\n#### 782", "fully"),
        ("17 * 29 = 493\n#### 493", "partly"),
        ("17 * 23 = 381\n#### 381", "partly"),
        ("17 * 23 = 391, and twice that is 782.\n#### 782", "partly"),
        ("x + y = 40\n17 * 23 = 391\n#### 391", "partly"),
        ("17 * 23 = 391\nThat leaves <<5=5>>5\n#### 5", "partly"),
        ("It is <<391=391>>391\n#### 391", "not_at_all"),
        ("It is plain.\n#### 391", "not_at_all"),
    ],
)
def test_how_much_was_checked(solution, checked):
    assert check_solution(solution, "A hall has 17 rows of 23 seats.").checked == checked
