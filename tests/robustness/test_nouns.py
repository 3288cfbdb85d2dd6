import pytest

from mathaudit.robustness.variants.nouns import counted_in, sentences_of, singular_of


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Ann buys 3 large bags of rice a week.", ("things", "large bags of rice", "week", "Ann", False)),
        ("Then he pays $4.50 per hour.", ("money", "dollars", "hour", "he", False)),
        ("Each van seats twelve children.", ("people", "children", "each", "", False)),
        ("Ann and Bo own 5 sports cars.", ("things", "sports cars", "", "", False)),
        ("Mr. Oak is 4 years older than Bo.", ("age", "years", "", "Mr. Oak", True)),
        ("Bo ran 7 more km.", ("length", "km", "", "Bo", True)),
        ("A box of 6 pens costs little.", ("things", "pens", "", "", False)),
    ],
)
def test_what_a_number_counts_is_read(text, read):
    (one,) = counted_in(text)
    assert (one.sort, one.phrase(), one.per, one.owner, one.is_compared) == read


@pytest.mark.parametrize(
    "text",
    [
        "Bo has 5 gallon jugs.",
        "Bo has 3/4 cups.",
        "Bo has 2 dozen eggs.",
        "At 3:30 rains.",
        "Bo has $4$ pens.",
    ],
)
def test_what_is_not_plain_is_left_out(text):
    assert list(counted_in(text)) == []


def test_singulars():
    words = "berries boxes cookies loaves glasses kiwis glass has".split()
    assert list(map(singular_of, words)) == ["berry", "box", "cookie", "loaf", "glass", "kiwi", None, None]


def test_a_title_ends_no_sentence():
    text = "Mrs. Oak pays $1.50. How much is left?"
    assert [text[start:end] for start, end in sentences_of(text)] == [text[:20], "How much is left?"]
