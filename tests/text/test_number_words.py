import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from mathaudit.leakage.matcher.quantities import number_at
from mathaudit.text.mentions import mentions_in
from mathaudit.text.number_words import in_digits, number_words, whole_number


@given(st.integers(0, 999_999))
def test_grading_keys_and_leakage_read_a_number_in_words_alike(number):
    text = num2words(number).replace(",", "")
    tokens = text.replace("-", " ").split()
    assert in_digits(text) == str(number)
    assert [mention.value for mention in mentions_in(text)] == [number]
    assert number_at(tokens, 0) == (number, len(tokens))


@pytest.mark.parametrize(
    ("text", "value"), [("Hundred and six", 106), ("two dozen", 24), ("zero hundred", 0)]
)
def test_a_scale_multiplies_the_number_before_it_or_else_one(text, value):
    assert whole_number(number_words(text)) == value
