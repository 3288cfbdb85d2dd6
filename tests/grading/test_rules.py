import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from mathaudit.errors import BadInput
from mathaudit.grading import rules
from mathaudit.grading.grader import gold_answer, grade
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.rules import ALIASES, RULE_NAMES, cause_of, full_name, rule_named

SYMBOLIC = ["minerva", "math-verify"]
COLUMN = r"\begin{pmatrix} 4 \\ 9 \end{pmatrix}"


def final(answer):
    return f"Final Answer: The final answer is ${answer}$. I hope it is correct."


def test_names_are_forgiving():
    assert {full_name(alias) for alias in ALIASES} <= set(RULE_NAMES)
    assert full_name(" Math_Verify ") == "math-verify-0.9.0"
    with pytest.raises(BadInput, match="Did you mean 'minerva'"):
        rule_named("minevra")


@pytest.mark.parametrize("name", RULE_NAMES)
def test_every_rule_tells_right_from_wrong_from_silent(name):
    rule, reply = rule_named(name), final if name in rules.MINERVA_RULES else "#### {}".format
    outcomes = [rule("18", response).outcome for response in (reply(18), reply(19), "")]
    assert outcomes == [Outcome.CORRECT, Outcome.WRONG, Outcome.NO_ANSWER]


@pytest.mark.parametrize(
    ("gold", "response", "correct"),
    [
        (r"\frac12", final(r"\frac{2}{4}"), True),
        ("2125", final(r"x = 2,125 \text{ dollars}"), True),
        ("(x+1)^2", final("x^2+2x+1"), True),
        ("-1,2", final("-1,3"), True),
        ("5", r"So $\boxed{5}$.", False),
        ("5", "Final Answer: The final answer is $5$.", False),
        ("5", "Final Answer: The final answer is $5$. ", True),
        *((gold, final(gold), False) for gold in ("(1,2)", "[0,1)", r"\{1,2\}", COLUMN, r"\frac7{11}")),
    ],
)
def test_minerva_keeps_the_originals_quirks(gold, response, correct):
    assert rule_named("minerva")(gold, response).correct == correct


@pytest.mark.parametrize(
    ("subject", "replies", "right", "boxed_twice"), [("algebra", 1187, 441, [414]), ("precalc", 546, 57, [])]
)
def test_minerva_reproduces_recorded_scores(shared, subject, replies, right, boxed_twice):
    [log] = (shared / "samples/lm-eval/minerva_math").glob(f"samples_minerva_math_{subject}_*")
    rows = [json.loads(line) for line in log.read_bytes().splitlines()]
    assert (len(rows), sum(row["exact_match"] for row in rows)) == (replies, right)
    rule = cache(rule_named("minerva"))

    def differing(gold_of):
        return [r["doc_id"] for r in rows if rule(gold_of(r), r["resps"][0][0]).correct != r["exact_match"]]

    assert differing(lambda row: row["target"]) == []
    # Of a solution's boxes side by side, lm-eval keeps the last as the gold, and re-grading keeps all.
    assert differing(lambda row: gold_answer(row["doc"]["solution"])) == boxed_twice


@pytest.mark.parametrize("name", SYMBOLIC)
def test_threads_each_get_their_own_verdict(name):
    golds = [str(n + n % 2) for n in range(64)]
    replies = [final(rf"\frac{{{3 * n}}}{{3}}") for n in range(64)]
    with ThreadPoolExecutor(32) as pool:
        grades = list(pool.map(rule_named(name), golds, replies))
    assert [one.correct for one in grades] == [True, False] * 32
    assert grades == list(map(rule_named(name), golds, replies))


@pytest.mark.parametrize("name", SYMBOLIC)
def test_a_power_tower_times_out_and_spares_the_other_threads(name, monkeypatch):
    monkeypatch.setattr(rules, "MINERVA_SECONDS", 2)
    monkeypatch.setattr(rules, "MATH_VERIFY_SECONDS", 2)
    rule = rule_named(name)
    with ThreadPoolExecutor(3) as pool:
        grades = list(pool.map(rule, ["7"] * 3, map(final, ["9^{9^{9^{9}}}", "7", "8"])))
    assert [one.outcome for one in grades] == [Outcome.TIMED_OUT, Outcome.CORRECT, Outcome.WRONG]
    assert rule("7", final("7")).correct


@pytest.mark.parametrize(
    ("name", "gold", "response", "cause"),
    [
        ("strict", "46", "The answer is 46.", "extraction"),
        ("flexible", "46", "The answer is 46, in 3 steps.", "extraction"),
        ("strict", "46", "#### 46.00", "comparison"),
        ("strict", r"\frac12", "#### 0.5", "parsing"),
        ("minerva", "5", r"So $\boxed{5}$.", "extraction"),
        ("minerva", "(1,2)", final("(1,2)"), "parsing"),
        ("minerva", "-1,2", final("-1,3"), "comparison"),
        ("math-verify", "0.00000001", r"\boxed{0.00000002}", "comparison"),
    ],
)
def test_a_flip_has_its_cause(name, gold, response, cause):
    theirs, ours = rule_named(name)(gold, response), grade(gold, response)
    assert theirs.correct != ours.correct
    assert cause_of(name, gold, response, theirs, ours) == cause


@pytest.mark.parametrize(
    ("gold", "answer", "verdicts"),
    [
        ("(1,2)", "(1, 2)", [False, True, True]),
        (r"\left(1+1\right)", r"\left(1+1\right)", [False, True, True]),
        ("12", "1,2", [True, True, False]),
        (r"\sqrt[3]{2}", r"\sqrt[3]2", [False, False, True]),
    ],
)
def test_minervas_rule_changed_twice(gold, answer, verdicts):
    assert [rule_named(name)(gold, final(answer)).correct for name in rules.MINERVA_RULES] == verdicts
