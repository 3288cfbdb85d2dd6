import json
from random import Random

import pytest

from mathaudit import check_solution

QUESTION = "A mill grinds 1730 sacks in May and 2615 in June, and sells each for $3."
TOTAL = "It grinds 1730 + 2615 = <<1730+2615=4345>>4345 sacks.\n"


def found(solution, question=""):
    return [
        (finding.kind, finding.printed, finding.expected, finding.corrected_answer)
        for finding in check_solution(solution, question).findings
    ]


@pytest.mark.parametrize("question", [QUESTION, ""])
@pytest.mark.parametrize("copied", [4845, 4435])
def test_a_miscopied_result_is_replayed(question, copied):
    solution = f"{TOTAL}It earns {copied} * 3 = <<{copied}*3={copied * 3}>>{copied * 3}.\n#### {copied * 3}"
    assert found(solution, question) == [("miscopied_operand", copied, 4345, 13035)]


def test_a_miscopy_is_corrected_wherever_it_is_used():
    solution = f"{TOTAL}Next year 4845 * 3 = 14535.\nIn all 14535 + 4845 = 19380.\n#### 19380"
    assert found(solution, QUESTION) == [("miscopied_operand", 4845, 4345, 17380)]


def test_an_operand_from_the_question_is_no_miscopy():
    solution = f"{TOTAL}Its rival earns 4845 * 3 = 14535.\n#### 14535"
    assert found(solution, f"{QUESTION} A rival grinds 4845.") == []


def test_an_operand_worked_out_in_words_is_no_miscopy():
    solution = f"{TOTAL}Mice spoil 20, so it earns 4325 * 3 = 12975.\n#### 12975"
    assert found(solution, QUESTION) == []


def test_a_time_of_day_is_no_miscopy():
    solution = "7:40 + 40 minutes = 8:20 a.m.\nThat is 8:20 a.m. - 7:00 a.m. = 80 minutes late.\n#### 80"
    assert found(solution, "A 40 minute flight leaves at 7:40.") == []


def test_a_short_number_is_accused_only_with_the_question():
    solution = "<<19+28=47>>47 hens lay <<67*6=402>>402 eggs.\n#### 402"
    assert found(solution, "19 brown and 28 white hens lay 6 eggs each.") == [
        ("miscopied_operand", 67, 47, 282)
    ]
    assert found(solution) == []


@pytest.mark.parametrize("question", [QUESTION, ""])
def test_an_answer_that_contradicts_the_last_step(question):
    assert found(f"{TOTAL}#### 4745", question) == [("answer_contradicts_last_step", 4745, 4345, 4345)]


def test_no_answer_is_offered_when_a_last_step_may_be_missing():
    assert found(f"{TOTAL}#### 13035", QUESTION) == [("answer_contradicts_last_step", 13035, 4345, None)]


@pytest.mark.parametrize(
    "solution",
    [
        "<<3/12=0.25>>0.25 dollars\n#### 25",
        "<<50/8=6.25>>6.25 vans\n#### 7",
        "<<20-26=-6>>-6\n#### 6",
        "<<20+26=46>>46, and with the driver that makes 47.\n#### 47",
        "<<2*8=16>>16, so it takes three days.\n#### 3",
        "<<6*7=42>>42 is more than <<5*8=40>>40.\n#### 42",
        "<<6*7=42>>42 pens",
    ],
)
def test_an_answer_may_be_converted_rounded_or_reached_in_words(solution):
    assert found(solution) == []


@pytest.mark.parametrize(("carried", "answer"), [(42, 53), (48, 59)])
def test_an_annotation_that_disagrees_with_its_number(carried, answer):
    solution = f"She has <<6*7=42>>48 pens, then <<{carried}+11={answer}>>{answer}.\n#### {answer}"
    assert found(solution) == [("annotation_mismatch", 48, 42, 53)]


@pytest.mark.parametrize(
    "text",
    ["<<3/4=0.75>>75%", "<<3/4=0.75>>3/4", "<<5/2=2.5>>2 1/2", "<<40*50=2000>>2,000", "<<10/3=3.333>>3.33"],
)
def test_an_annotation_may_be_restated(text):
    assert found(text) == []


def test_a_miscopy_anywhere_in_a_chain_gives_back_the_true_answer():
    random = Random(3)
    for _ in range(50):
        value = truth = random.randrange(111, 999) * 1000 + 777
        faulty, lines = random.randrange(1, 6), []
        for line in range(6):
            value += 1 if line == faulty else 0
            term = random.randrange(11, 99) * 10**6
            lines.append(f"<<{value}+{term}={value + term}>>{value + term}")
            value, truth = value + term, truth + term
        (finding,) = check_solution("\n".join([*lines, f"#### {value}"])).findings
        assert (finding.step, finding.corrected_answer) == (faulty, truth)


def test_gsm8k(mirrored):
    rows = [json.loads(line) for line in mirrored("gsm8k", "train.jsonl").read_bytes().splitlines()]
    assert found(rows[4796]["answer"], rows[4796]["question"]) == [
        ("answer_contradicts_last_step", 140, 120, 120)
    ]
    assert found(rows[7401]["answer"], rows[7401]["question"]) == [("miscopied_operand", 9350, 9250, 10750)]


def test_an_answer_that_only_repeats_a_number_of_the_question_is_contradicted():
    question = "A 5 year loan costs $900 a year. Saving $500 a year, how long does it take to repay?"
    solution = "It costs 900*5=<<900*5=4500>>4500\nIt takes 4500/500=<<4500/500=9>>9 years\n#### 5"
    assert found(solution, question) == [("answer_contradicts_last_step", 5, 9, None)]


def test_an_answer_that_the_last_line_tries_out_is_not_contradicted():
    solution = "Pack 5 is enough, as 5*12=<<5*12=60>>60\n#### 5"
    assert found(solution, "Which of packs 4 and 5, of as many dozen eggs, feeds 55?") == []
