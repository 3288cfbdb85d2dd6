import json
from pathlib import Path
from random import Random

import pytest

from mathaudit import grade
from mathaudit.grading.endings import estimated_tokens, reached_limit
from mathaudit.grading.logs.read import read_replies
from mathaudit.grading.regrade import our_grade

WORKING = (
    "A crate holds 6 rows of jars, and a row holds 7 jars. The shop sells the jars of one crate each day. "
    "It opens on 5 days of the week, and on each of them it sells out before it closes for the evening. "
    "The owner keeps no jar for herself, and none is broken on the way. One crate holds 6 * 7 = 42 jars. "
)
TOKENS = estimated_tokens(WORKING)


@pytest.mark.parametrize(
    "ending",
    [
        r"So $x = 42 = 2\left",
        r"So $x = 42$, and therefore $y",
        "So\n\\begin{align*}\nx &= 42",
        r"So \[x = 42",
        r"So \(x = 42",
        "So $$x = 42",
        r"So x = 42 \cdot",
        "So x = 42, and from it we obtain",
        "The final answer is $42 +",
        r"The final answer is \frac{42}{1",
        "Multiplying both sides by the number",
        "That gives x = 42. " * 9,
    ],
)
def test_the_text_shows_that_a_reply_was_cut_off(ending):
    assert grade("42", WORKING + ending).outcome == "cut_off"


@pytest.mark.parametrize("working", ["", WORKING])
@pytest.mark.parametrize(
    "ending",
    [
        "So it sells 42 jars",
        "So it earns $42",
        "So it earns $42 a day",
        "So $x = 42$",
        r"So \[x = 42\]",
        "So $$x = 42$$",
        "So it sells 42 jars. Hope this helps",
        "It sells 42 jars. This is what one crate holds",
        r"$$\text{Answer: } 42$$",
    ],
)
def test_a_complete_reply_needs_no_full_stop(working, ending):
    assert grade("42", working + ending).correct


@pytest.mark.parametrize("cut_off", [False, True])
@pytest.mark.parametrize("answer", [r"So it is $\boxed{42}$.", "Final Answer: The final answer is 42."])
def test_an_answer_stands_wherever_the_rambling_after_it_stops(answer, cut_off):
    rambling = " Thank you for reading. Here is $x^{2}$ again." * 6
    for stop in Random(0).sample(range(2, len(rambling)), 60):
        assert grade("42", WORKING + answer + rambling[:stop], cut_off=cut_off).correct, rambling[:stop]


def test_an_answer_that_breaks_off_gives_way_to_the_box_before_it():
    assert grade("x^2", "So $\\boxed{x^2}$.\nFinal Answer: x^").correct


@pytest.mark.parametrize(
    ("limit", "expected"), [(TOKENS, True), (2 * TOKENS, False), (TOKENS // 2, False), (None, False)]
)
def test_only_a_reply_about_as_long_as_the_limit_reached_it(limit, expected):
    assert reached_limit(WORKING + "So x = 4", limit) is expected


@pytest.mark.parametrize("ending", ["", "\n#### 42", "The answer is 42", "So **42**", "So 42<|im_end|>"])
def test_a_reply_that_closes_near_the_limit_did_not_reach_it(ending):
    assert not reached_limit(WORKING + ending, TOKENS)


def test_cut_off_replies_of_a_real_log_agree_with_the_labels(shared):
    """The labels are model-labelled; docs/grading.md gives the method."""
    labels = json.loads(Path(__file__).with_name("cut_off_labels.json").read_bytes())
    log = next((shared / "samples/lm-eval/minerva_math").glob("samples_*precalc*"))
    cut_off = set(labels["cut_off"])
    replies = [reply for reply in read_replies(log) if reply.item in {*cut_off, *labels["answered"]}]
    assert len(replies) == 100
    for graded in (our_grade, lambda reply: grade(reply.gold, reply.response)):
        found = {reply.item for reply in replies if graded(reply).outcome == "cut_off"}
        assert len(found & cut_off) >= 0.9 * max(len(found), len(cut_off))
