import pytest

from mathaudit import check_solution
from mathaudit.keys.review import signals_of

QUESTION = "Ivo packs 17 crates with 6 jars each and breaks 9 jars."


def signals(solution, question=QUESTION):
    return {
        signal.kind: signal for signal in signals_of(question, solution, check_solution(solution, question))
    }


def test_a_sound_key_has_no_signal():
    assert signals("17 * 6 = <<17*6=102>>102 jars, and 102 - 9 = <<102-9=93>>93.\n#### 93") == {}


@pytest.mark.parametrize(
    ("solution", "kind", "value"),
    [
        ("<<17*6=102>>102\n#### 102", "unused_question_number", "9"),
        ("<<17*6-9-38=55>>55\n#### 55", "unsourced_operand", "38"),
        ("<<17*6=102>>102 and <<17-9=8>>8\n#### 8", "unused_result", "102"),
        ("<<17*6-9=93>>93, so 88.\n#### 88", "underived_answer", "88"),
        ("<<17*6=102>>102 and <<102-9=93>>93\n#### 102", "answer_before_last_step", "102"),
        ("<<9-17*6=-93>>-93\n#### -93", "negative_result", "-93"),
        ("<<17/6-9+9=17/6>>17/6\n#### 17/6", "endless_answer", "17/6"),
    ],
)
def test_each_signal_names_its_number(solution, kind, value):
    found = signals(solution)
    assert list(found) == [kind]
    assert found[kind].reason.endswith(f": {value}")


def test_a_near_miss_that_words_may_explain_is_only_a_signal():
    solution = "<<17*6=102>>102 jars. After 9 break, and 1 is added, <<103-9=94>>94.\n#### 94"
    assert not check_solution(solution, QUESTION).findings
    assert "near_miss" in signals(solution)


def test_without_a_question_no_operand_lacks_a_source():
    assert signals("<<17*6-9-38=55>>55\n#### 55", question="") == {}


def test_a_kind_counts_once():
    solution = " ".join(f"<<17*{n}={17 * n}>>{17 * n}" for n in range(41, 49))
    assert signals(solution)["unsourced_operand"].reason.endswith("41, 42, 43, 44, 45 and 3 more")
