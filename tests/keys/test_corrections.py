import pytest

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
