from random import Random

import pytest
from measure_findings import SLIPS, repairs

from mathaudit import check_solution
from mathaudit.keys.corrections import corrections_of


def corrections(solution, question=""):
    return corrections_of(check_solution(solution, question), question)


def test_a_sound_key_needs_none():
    assert corrections("6 * 7 = <<6*7=42>>42\n#### 42") == []


@pytest.mark.parametrize(
    ("solution", "suggested", "answer"),
    [
        ("9 * 7 = <<6*7=42>>42\n#### 42", "6 * 7 = 42", "42"),
        ("6 * 7 = 47 pens.\nThen 42 + 9 = 51\n#### 51", "6 * 7 = 42", "51"),
        ("23 * 6 = 138 pens.\nThen 183 * 2 = 276\n#### 276", "138 * 2 = 276", "276"),
    ],
)
def test_the_answer_stands_after_a_typing_slip(solution, suggested, answer):
    (correction,) = corrections(solution)
    assert (correction.suggested, correction.corrected_answer) == (suggested, answer)
    assert correction.reason.endswith("the answer stands")


def test_a_wrong_result_is_replayed():
    (correction,) = corrections("17 * 23 = 381 pens.\nThen 381 / 2 = 190.5\n#### 190.5")
    assert (correction.step, correction.kind) == (0, "wrong_step")
    assert (correction.suggested, correction.corrected_answer) == ("17 * 23 = 391", "195.5")


@pytest.mark.parametrize(
    "solution",
    [
        "18 + 3 = 54\n#### 54",
        "4 * 9 = 45\n#### 45",
        "17 * 23 = 381, and double that is 762.\n#### 762",
        "17 * 23 = 381 pens.\nThen <<381+=9>>9 and 381 + 9 = 390\n#### 390",
        "17 * 23 = 381 pens.\nThen 782 / (391 - 381) = 78.2\n#### 78.2",
    ],
)
def test_no_answer_is_guessed(solution):
    assert corrections(solution)[0].corrected_answer is None


def test_the_question_vouches_for_operands():
    assert corrections("4 * 9 = 45\n#### 45", "4 bags hold 9 pears each.")[0].corrected_answer == "36"


def test_a_finding_becomes_a_correction():
    (correction,) = corrections("<<6*7=42>>42 pens\n#### 45")
    assert correction[:5] == (0, "answer_contradicts_last_step", "45", "42", "42")


@pytest.mark.parametrize(
    ("question", "step", "suggested"),
    [
        ("A wall takes 9 hours, a roof three times as long, a gate 6.", "2 * 9 = 27", "3 * 9 = 27"),
        ("Ann has 9 bags of 3 figs, and 6 loose ones.", "9 + 3 = 27", "9 * 3 = 27"),
    ],
)
def test_a_slip_on_the_left_is_repaired_there(question, step, suggested):
    (correction,) = corrections(f"So {step} in all.\nThen 27 + 6 = 33\n#### 33", question)
    assert (correction.suggested, correction.corrected_answer) == (suggested, "33")


@pytest.mark.parametrize(
    ("solution", "question"),
    [
        ("18 + 3 = 54\n#### 54", ""),
        ("It costs 170 * 100 = 1700\n#### 1700", "A film of 170 minutes costs 100 a minute."),
        ("11 - 2*n = 51\n2*n = 51 + 11\nn = 31\n#### 31", "11 less than twice a number is 51."),
        ("<<6*7=42>>42 pens\n#### 7", ""),
        ("There are 300 / 5 = 60 fives, and 300 / 125 = 2 more.\n60 + 2 = 62\n#### 62", "Count to 300."),
        (r"There are $\dbinom{9}{2} = \boxed{36}$ ways.", "Choose 2 of 9."),
        (r"There are ${9 \choose 1}{2} = 19$, or $(9){2} = \boxed{19}$.", "Choose 2 of 9."),
        (r"So $12+9=\mathbf{2 1}$, and it is $\boxed{21}$.", "Add 12 and 9."),
        (r"The change is $\$20.75-\$20.10=\boxed{65}$ cents.", "Pay $20.75 for $20.10."),
        ("There are $5 \\cdot 5 = 25$ pairs.\nThe answer is $\\boxed{52}$.", ""),
    ],
)
def test_nothing_is_suggested_without_evidence(solution, question):
    assert all(
        (each.suggested, each.corrected_answer) == ("", None) for each in corrections(solution, question)
    )


def test_a_fault_with_no_suggestion_is_listed_with_the_reason():
    (correction,) = corrections("18 + 3 = 54\n#### 54")
    assert (correction.printed, correction.suggested) == ("18 + 3 = 54", "")
    assert "18 * 3 = 54" in correction.reason


def test_a_solution_of_an_equation_is_repaired_if_the_key_goes_on_with_it():
    (correction,) = corrections("10w = 240\nDivide by 10: w = 240.\nHalf is 24 / 2 = 12\n#### 12")
    assert (correction.suggested, correction.corrected_answer) == ("w = 24", "12")


def test_arithmetic_in_latex_is_replayed_if_it_was_read_whole():
    solution = "\\[ 17 \\times 23 = 381 \\]\n\\[ 381 + 40 = 421 \\]\nThe answer is \\boxed{421}."
    (correction,) = corrections(solution, "17 rows of 23 seats, and 40 stools.")
    assert (correction.suggested, correction.corrected_answer) == ("17 * 23 = 391", "431")


def sound_key(random):
    rows, seats, extra, price = (random.randrange(3, 90) for _ in range(4))
    steps = {f"{rows}*{seats}": rows * seats, f"{rows * seats}+{extra}": rows * seats + extra}
    steps[f"{rows * seats + extra}*{price}"] = answer = (rows * seats + extra) * price
    lines = [f"That makes <<{left}={result}>>{result}" for left, result in steps.items()]
    question = f"A hall has {rows} rows of {seats} seats, and {extra} stools. A ticket costs ${price}."
    return {"question": question, "answer": "\n".join([*lines, f"#### {answer}"])}


@pytest.mark.parametrize("slip", SLIPS)
def test_planted_slips_are_undone_or_left_alone(slip):
    random = Random(0)
    counts = repairs([sound_key(random) for _ in range(100)], slip, seed=0)
    assert counts["restored"] >= 75
    assert counts.keys() <= {"restored", "absent"}


@pytest.mark.parametrize(
    "marked",
    [
        "🙂 So [6 * 7 = 47] pens.\nThen 42 + 9 = 51\n#### 51",
        "40 * 31 = <<40*31=1240>>1240\nThen $[1,340] / 2 = <<1340/2=670>>670\n#### 670",
        "40 * 31 = <<40*31=1240>>1240\nHalf is <<[1340]/2=670>>670\n#### 670",
        "<<6*7=42>>42 pens\nThe answer is 45.\n#### [45]",
        "<<6*7=42>>$[24] for pens, then <<42+24=66>>66\n#### 66",
    ],
)
def test_the_text_at_fault_is_located(marked):
    solution = marked.replace("[", "").replace("]", "")
    (correction,) = corrections(solution, "40 boxes of 31 pens")
    assert correction.span == (marked.index("["), marked.index("]") - 1)
