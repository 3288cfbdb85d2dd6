import pytest
from hypothesis import given
from hypothesis import strategies as st
from question_digests import digests_of

from mathaudit.config.known import DIGESTS, TITLES
from mathaudit.config.questions import Digest, Questions, unwrapped

ASKED = [f"Ann's {n} hens lay {n + 1} eggs each. How many eggs is that?" for n in range(5)]


def test_a_question_is_known_in_another_spelling_but_not_with_another_number_or_sign():
    questions = Questions(map(Digest.of, [*ASKED, "Find $x + 1$."]))
    assert questions.equal_to(ASKED[2].upper().replace("'", "’").replace(" ", "\r\n")) == [2]
    assert questions.equal_to(r"Find \(x+1\)") == [5]
    assert not questions.equal_to("Find $x - 1$.") and not questions.inside(ASKED[2].replace("3", "4"))


@given(st.text(), st.lists(st.sampled_from(ASKED), min_size=1), st.text("abc .:\n"))
def test_a_prompt_asks_its_last_question(before, asked, after):
    found = Questions(map(Digest.of, ASKED)).inside("\n".join([before, *asked, after]))
    assert found == [ASKED.index(asked[-1])]


@pytest.mark.parametrize(
    "prompt", ["{}", "Question: {}\nAnswer:", "Solve it.\n\nQ: 1 + 1?\nA: 2\n\nQ: {}\nA:"]
)
def test_a_shared_prompt_is_taken_off(prompt):
    assert unwrapped([prompt.format(question) for question in ASKED]) == ASKED


@pytest.mark.parametrize("name", TITLES)
def test_the_digests_are_those_of_the_pinned_files(name, shared, monkeypatch):
    monkeypatch.setenv("MATHAUDIT_MIRROR", str(shared / "mirror"))
    assert (DIGESTS / f"{name}.txt").read_text() == digests_of(name)
