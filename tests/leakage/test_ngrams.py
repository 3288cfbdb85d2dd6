import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.leakage.matcher.hits import Problem
from mathaudit.leakage.ngrams import Ngrams

PARTS = ["a", "A ", "b ", "b. ", " - ", "É ", "é ", "\n", "\u00a0", "\x1c", "$5 ", "5 ", "’"]
TEXTS = st.lists(st.lists(st.sampled_from(PARTS), max_size=14).map("".join), max_size=5)


@pytest.fixture(scope="module")
def janitor(installed):
    return installed("lm_eval.decontamination.janitor")


@given(questions=TEXTS, texts=TEXTS, n=st.integers(1, 4))
def test_verdicts_are_those_of_lm_evals_ngrams(janitor, questions, texts, n):
    def grams(text):
        return set(janitor.word_ngrams(janitor.Janitor().normalize_string(text), n))

    problems = [Problem("test", item, question) for item, question in enumerate(questions)]
    expected = [{("test", p.item) for p in problems if grams(p.question) & grams(text)} for text in texts]
    assert Ngrams(problems, n).shared_with_many(texts) == expected


def test_an_ngram_does_not_run_from_one_text_into_the_next():
    ngrams = Ngrams([Problem("test", 7, "Six red hens lay eggs.")], 4)
    assert ngrams.shared_with_many(["six red", "hens lay"]) == [set(), set()]
    assert ngrams.shared_with_many(["SIX red,\nhens lay"]) == [{("test", 7)}]
