import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit import grade

# Each reply answers 42, and none of the other numbers in it.
FORTY_TWO = r"""
42
$42.
**42**
Forty-two.
She has 6 * 7 = 42
She has 6 * 7 = <<6*7=42>>42 pens
6 * 7 = 42 pens, which is a lot.
After 7 days she has 42 pens.
She has 42 pens after 7 days.
Each of the 6 friends pays $42.
6 * 7 = 42. So the 6 boxes hold 42 pens for 7 pupils.
So Ann earns $42 in 6 hours at $7 an hour.
If she works 6 hours, she earns $42.
The 7-day trip costs $42.
In 7 days she reads **42 pages**, 6 a day.
Therefore the total is 42 (6 boxes of 7).
It is 42, not 41.
It is not 41 but 42.
There are 42 in all.⏎⏎Check: 42 / 6 = 7.
There are 42 in all. Let me know if you want 2 more examples!
The total is **42**. She buys 6 red and 36 blue.
1. Boxes: 6⏎2. Pens in each: 7⏎3. Total: 42
Total cost:⏎\[⏎6 \times 7 = 42⏎\]
So \(x = 42\) when there are 6 boxes.
The value of $x$ is $42$.
The answer is 42 pens in 6 boxes.
The answer is 6 * 7 = 42.
The answer is: 42. I checked 3 times.
The answer to your question is 42.
The answer is 42 minutes, or 0.7 hours.
**Answer:** 42⏎⏎**Why:** 6 * 7, and 6 + 7 is 13.
**Final Answer**⏎⏎She has 42 pens in 6 boxes.
### Final Answer:⏎$$⏎42⏎$$
Final answer: After 7 days she has 42 pens.
Answer: She has 6 boxes of 7 pens each.⏎6 * 7 = 42⏎So she has 42 pens.
A: She has 6 boxes of 7 pens each. The answer is 42.
#### Step 1: count⏎6 boxes⏎#### 2. Multiply⏎She has 42 pens.
#### 42 pens
####42
#### 42⏎If the answer is 41, recount.
#### 41⏎Wait, that is wrong. The answer is 42.
First \boxed{6} boxes, each with 7 pens, giving \boxed{42}.
$\boxed{42}$, that is, $\boxed{42}$
\boxed{42}. The answer is an even number.
Put it in \boxed{}: \boxed{\boxed{42}}
<answer>⏎42⏎</answer> 6 boxes
<think>Maybe \boxed{41}.</think><answer>\boxed{42}</answer>
The answer is 41?</think>It is 42.
```json⏎{"reasoning": "The answer is 41? No.", "answer": "42"}⏎```⏎Ask me 2 more!
{"answer": 42, "reasoning": "\boxed{6} boxes"}
{'final_answer': '$42'}
{"reasoning": "a "quoted" word", "answer": "She has 42 pens after 7 days."}
{"answer": "Pens cost 3 * 4 = 12. Ink costs 5 * 6 = 30. So she pays 42 in all."}
{"answer": "x = 42. Check: 2 * 42 = 84."}
Question: What is 6 * 7?⏎Answer: 42
Restating it.⏎Problem: what is 6 * 7?⏎It is 42.
She has 42 pens.⏎⏎Question: Bo has 5 and gets 8. How many?⏎Answer: 13
The answer is 42.⏎⏎Q: What is 5 + 8?⏎A: The answer is 13.
The answer is 42.<|im_end|>The answer is 13.
The answer is 42.⏎The answer is 42.⏎The answer
Final Answer: 42. I hope it is correct. Final Answer: 42. I hope it is correct. Final Answer: 4
\boxed{42}⏎Final Answer: The final answer is
Final answer: 42. I typed it with the `\boxed` command.
"""


@pytest.mark.parametrize("reply", FORTY_TWO.strip().splitlines())
def test_the_answer_is_found_and_nothing_else(reply):
    reply = reply.replace("⏎", "\n")
    assert grade("42", reply).correct, grade("42", reply)
    assert grade("42", reply.replace("\n", "\r\n")).correct
    assert not any(grade(other, reply).correct for other in (2, 3, 6, 7, 13, 41))


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("", "no_answer"),
        ("It is 42 or 43.", "no_answer"),
        ("The answer is 41, or maybe 42.", "no_answer"),
        ("The answer is 42 pens or 43 pens.", "no_answer"),
        ("The answer is between 40 and 42.", "no_answer"),
        ("ANSWER: 41, 42, 43", "no_answer"),
        ("The answer is not 42.", "no_answer"),
        ("Could it be 42?", "no_answer"),
        ("There are 42 pens, but I cannot determine the cost.", "no_answer"),
        ('{"reasoning": "42", "answer": ""}', "no_answer"),
        (r"\boxed{41} or \boxed{42}", "wrong"),
        ("The answer is 42 million.", "wrong"),
        ("The answer is -42.", "wrong"),
        ("The answer is 42/5.", "wrong"),
        ("The answer is 42 + 1.", "wrong"),
        (r"The answer is $42\pi$.", "wrong"),
        ("<think>It is 42.", "cut_off"),
        ("There are 42 adults, and", "cut_off"),
        ("There are 42 adults. Next, I need to count the children.", "cut_off"),
        ("There are 6 boxes. Then 6 + 42", "cut_off"),
        ('{"reasoning": "So it is 42.', "cut_off"),
        ('{"reasoning": "So", "answer": "42', "cut_off"),
        (r"So \boxed{42}. Wait, that is wrong, because the", "cut_off"),
        (r"So it is \boxed{42", "cut_off"),
    ],
)
def test_what_is_not_an_answer(reply, outcome):
    assert grade("42", reply).outcome == outcome


@pytest.mark.parametrize(
    ("gold", "reply"),
    [
        (r"2\sqrt{5}", "The answer is 2*sqrt(5)."),
        (r"2\sqrt{5}", r'{"answer": "2\\sqrt{5}"}'),
        (r"\frac{3}{4}", r'{"answer": "\frac{3}{4}"}'),
        (r"\frac{\pi}{3}", r"So the angle at $A$ is $\pi/3$."),
        ("(3, 8)", "Therefore the two lines meet at (3, 8)."),
        ("2, 5", r"The roots are $x = 2$ and $x = 5$."),
        ("2, 5", r"So $\boxed{5}$ and $\boxed{2}$."),
        ("x^2+1", "x^2 + 1"),
        (r"\text{east}", "The answer is east."),
        ("x+2", "Final answer: x+2. Good.\nFinal answer: x+2. Good.\nFinal answer: x"),
        ("4", "Final answer: 42 legs in all, so 4 dogs.\nFinal answer: 4"),
        ("3 + 4 = 7\n#### 7", "7"),
        (r"We get $\boxed{\frac12}$.", "It comes to 0.5."),
        (1500000, "They raised $1.5 million."),
    ],
)
def test_other_kinds_of_gold(gold, reply):
    assert grade(gold, reply).correct, grade(gold, reply)


def test_a_log_can_say_that_a_reply_was_cut_off():
    assert grade("4", "#### 4", cut_off=True).outcome == "cut_off"
    assert grade("4", "#### 4\nAnd so on and so", cut_off=True).correct


@pytest.mark.parametrize("file", ["grading.jsonl", "grading-replies.jsonl"])
def test_the_shared_cases(shared, file):
    cases = map(json.loads, (shared / "cases" / file).read_bytes().splitlines())
    assert [case for case in cases if grade(case["gold"], case["response"]).correct != case["correct"]] == []


def test_the_labels_of_the_example_solutions(mirrored):
    rows = map(json.loads, mirrored("gsm8k", "example_model_solutions.jsonl").read_bytes().splitlines())
    pairs = [
        (grade(row["ground_truth"].rpartition("A: ")[2], reply["solution"]).correct, reply["is_correct"])
        for row in rows
        for reply in row.values()
        if isinstance(reply, dict)
    ]
    assert len(pairs) == 5276 and all(ours == theirs for ours, theirs in pairs)


def test_plain_numbers_need_no_sympy():
    code = "import sys, mathaudit; assert mathaudit.grade('1,200', '$1200.00'); print('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


PIECES = [
    *'42 .,$*\n{}()=-\\"',
    "####",
    r"\boxed",
    "answer",
    " is ",
    " or ",
    "<think>",
    "</think>",
    "A:",
    '"answer":',
]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_reply_is_graded(reply):
    graded = grade("42", reply)
    assert graded.reason and (graded.extracted or graded.outcome in ("no_answer", "cut_off"))


def test_a_reply_may_be_a_number():
    assert grade("0", 0).correct and grade(18, 18.0).correct and not grade("18", 19).correct
