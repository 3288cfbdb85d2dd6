import sys
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mathaudit.errors import BadInput
from mathaudit.leakage.matcher.hits import EMBEDDING_MODEL, Document, Kind, Problem
from mathaudit.leakage.matcher.index import Index

KILN = (
    "Ottoline fires 37 mugs in her kiln every Friday. She glazes 14 of the mugs blue and sells each blue mug "
    "for $23. The other mugs sell for $19 each. How much money does Ottoline earn from one firing?"
)
FERRY = (
    "A ferry carries 126 passengers and 18 bicycles across the strait. At the island 45 passengers leave and "
    "27 come aboard. How many passengers are on the ferry when it sails on?"
)
ROOTS = r"Let $a$ and $b$ be the roots of $7x^2 - 153x + 12,\!408 = 0$. Find $\frac{1}{a} + \frac{1}{b}$."
KEY = "14 * 23 = 322 for blue.\n37 - 14 = 23 others.\n23 * 19 = 437.\n322 + 437 = 759\n#### 759"
REWORDED = (
    "Each Friday a kiln load of thirty-seven mugs is fired by Ottoline. Fourteen get a blue glaze and fetch "
    "23 dollars apiece, while the remainder go for 19 dollars. What does one firing bring in?"
)
GERMAN = (
    "Eine Fähre bringt 126 Fahrgäste und 18 Fahrräder über die Meerenge. An der Insel steigen 45 Fahrgäste "
    "aus und 27 steigen zu. Wie viele Fahrgäste sind bei der Weiterfahrt auf der Fähre?"
)
CHINESE = "一艘渡轮载着126名乘客和18辆自行车横渡海峡。在岛上有45名乘客下船，27名上船。"
CHINESE += "渡轮继续航行时船上有多少名乘客？"
PROSE = (
    "The river rose slowly through the spring, and by 1911 the town had moved uphill. Few came back. " * 120
)
PROBLEMS = [Problem("test", 0, KILN, KEY), Problem("test", 1, FERRY), Problem("test", 2, ROOTS)]
INDEX = Index(PROBLEMS)
COPIES = [
    (KILN, 0, Kind.VERBATIM),
    (KILN.upper(), 0, Kind.VERBATIM),
    (textwrap.fill(KILN, 30).replace("\n", "\r\n"), 0, Kind.VERBATIM),
    (KILN.replace("glazes", "gla-\nzes").replace("kiln", "<b>kiln</b>"), 0, Kind.VERBATIM),
    (KILN.replace("Ottoline", "Bruno").replace("She", "He").replace("her", "his", 1), 0, Kind.RENAMED),
    (FERRY.replace("126", "90").replace("18", "7").replace("45", "31").replace("27", "8"), 1, Kind.RENAMED),
    (REWORDED, 0, Kind.REWORDED),
    ("If 7t^2 - 153t + 12408 = 0 has the roots r and s, what is 1/r + 1/s?", 2, Kind.REWORDED),
    (GERMAN, 1, Kind.TRANSLATED),
    (CHINESE, 1, Kind.TRANSLATED),
]


@pytest.mark.parametrize(("text", "item", "kind"), COPIES)
def test_a_copy_is_found_with_its_kind(text, item, kind):
    assert [(hit.item, hit.kind) for hit in INDEX.search(text)] == [(item, kind)]


@pytest.mark.parametrize(("text", "item", "kind"), COPIES)
def test_a_buried_copy_is_found_where_it_stands(text, item, kind):
    (hit,) = INDEX.search(f"{PROSE}{text} {PROSE}")
    assert (hit.item, hit.kind) == (item, kind)
    assert abs(hit.start - len(PROSE)) < 20
    assert abs(hit.end - len(PROSE) - len(text)) < 20


def test_each_problem_of_a_worksheet_is_found_in_order():
    assert [hit.item for hit in INDEX.search(f"1. {FERRY}\n2. {REWORDED}\n3. {ROOTS}")] == [1, 0, 2]


def test_the_same_story_with_other_mathematics_is_only_related():
    text = (
        "Ottoline fires mugs in her kiln every Friday and glazes the mugs blue. One firing takes 6 hours. "
        "How many hours does the kiln burn in 52 weeks?"
    )
    assert INDEX.search(text) == []
    assert [(hit.kind, hit.is_leak) for hit in INDEX.search(text, related=True)] == [(Kind.RELATED, False)]


def test_a_shared_sentence_is_no_leak():
    opening = FERRY.partition(". ")[0]
    text = (
        f"{opening}. A ticket costs $4 and a bicycle $3 more. The crew of 5 share half. What does each get?"
    )
    assert INDEX.search(text) == []


def test_a_hit_gives_its_evidence():
    (hit,) = INDEX.search(REWORDED, KEY)
    assert {"kiln", "mugs"} <= set(hit.shared_words)
    assert set(hit.shared_numbers) == {"37", "14", "23", "19"}
    assert (hit.same_answer, hit.same_operations) == (True, True)
    (other,) = INDEX.search(REWORDED, "37 * 23 = 851\n#### 851")
    assert (other.same_answer, other.same_operations) == (False, False)
    assert other.score < hit.score


def test_a_problem_in_two_splits_is_reported_for_each():
    index = Index([Problem("test", 4, FERRY), Problem("train", 9, FERRY)])
    assert {(hit.split, hit.item) for hit in index.search(FERRY)} == {("test", 4), ("train", 9)}


def test_a_text_has_the_same_hits_alone_and_in_a_batch():
    texts = [text for text, _, _ in COPIES] + ["", PROSE]
    assert INDEX.search_many([Document(text) for text in texts]) == [INDEX.search(text) for text in texts]


PIECES = st.sampled_from([*KILN.split(), *GERMAN.split(), *CHINESE, *ROOTS.split(), "\n", "1/0", "9" * 5000])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(PIECES | st.text(max_size=6), max_size=60).map(" ".join))
def test_any_text_can_be_searched_and_searched_for(text):
    for hit in INDEX.search(text, related=True) + Index([Problem("test", 0, text)]).search(text):
        assert 0 <= hit.start < hit.end <= len(text)
        assert 0 <= hit.score <= 1


def test_embeddings_without_the_extra_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(BadInput, match=r"mathaudit\[embeddings\]"):
        Index(PROBLEMS, EMBEDDING_MODEL)


def test_embeddings_find_a_translation_whose_numbers_do_not_all_show(installed):
    installed("sentence_transformers", extra="dev,embeddings")
    text = CHINESE.replace("27名", "二十七名")
    assert INDEX.search(text) == []
    assert [hit.item for hit in Index(PROBLEMS, EMBEDDING_MODEL).search(text)] == [1]
