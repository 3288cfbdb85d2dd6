import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.report.differences import differences
from mathaudit.text.phrases import percent


@pytest.mark.parametrize(
    ("share", "said"), [(0, "0%"), (1, "100%"), (0.126, "12.6%"), (0.00004, "0.004%"), (0.9999, "99.99%")]
)
def test_a_share_is_not_rounded_to_none_or_all(share, said):
    assert percent(share) == said


def test_differing_words_and_whole_numbers_are_marked():
    runs = differences("Ann has 1,200 red pens?", "… Bo has  1,250 red pens. …")
    assert [[text.strip() for text, differs in side if differs] for side in runs] == [
        ["Ann", "1,200"],
        ["… Bo", "1,250"],
    ]


@given(*[st.text("ab 1,.\n😀", max_size=20)] * 2)
def test_marking_keeps_both_texts(first, second):
    assert ["".join(text for text, _ in runs) for runs in differences(first, second)] == [first, second]
