"""The replies that a report quotes, and the places that it marks in them."""

import json
import re
from collections import Counter

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.config.settings import Log
from mathaudit.grading import quotes, stages
from mathaudit.grading.places import place_of
from mathaudit.grading.rules import rule_named


@pytest.mark.parametrize(
    ("rule", "gold", "marked"),
    [
        ("strict", "7", "It is 7.\n#### «7»\n#### 7"),
        ("flexible", "7", "#### 7\nI checked 17 and «7» times"),
        ("inspect", "1000", "1000 or so: $«1,000».00 in all"),
        ("ours", "12", "The answer is \\boxed{«12»}. I met 12 friends."),
        ("ours", "3", '{"answer": "«3»", "note": "3 of them"}'),
        ("ours", r"\frac{1}{2}", r'{"reasoning": "\\frac{1}{2}", "answer": "«\\frac{1}{2}»"}'),
        ("ours", "B", "B is close to A. The answer is \\boxed{«B»}"),
        ("ours", "5", "😀𝒳 5 - 0 = 5\n#### «5»"),
        ("inspect", "123456", "It rounds 123456"),
    ],
)
def test_the_place_is_the_one_that_the_rule_read(rule, gold, marked):
    reply = re.sub("[«»]", "", marked)

    def read(text):
        return rule_named(rule)(gold, text).extracted

    expected = (marked.index("«"), marked.index("»") - 1) if "«" in marked else None
    assert place_of(read(reply), reply, read) == expected


def test_text_that_only_looks_like_the_answer_is_not_its_place():
    assert place_of("7", "7 and 7", lambda _: "7") is None


@given(st.lists(st.none() | st.tuples(st.integers(0, 9_900), st.integers(1, 100)), max_size=5))
def test_an_excerpt_keeps_each_answer_and_counts_what_it_drops(places):
    text = "".join(chr(0x4E00 + at) for at in range(10_000))
    spans = [place and (place[0], sum(place)) for place in places]
    excerpt, moved = quotes.excerpt_of(text, spans)
    assert [span and excerpt[slice(*span)] for span in moved] == [
        span and text[slice(*span)] for span in spans
    ]
    gap = re.compile(r"\n\[… ([\d,]+) characters left out …\]\n")
    dropped = sum(int(count.replace(",", "")) for count in gap.findall(excerpt))
    assert dropped > 4_000 and dropped + len(gap.sub("", excerpt)) == len(text)


@pytest.fixture
def quoted(saved, tmp_path):
    def quote(rows):
        outputs = [tmp_path / f"{name}.parquet" for name in ("a", "b", "c", "quotes", "questions")]
        settings = Log(file="own/log", benchmark="sums").model_dump()
        stages.regrade(
            [saved("log.jsonl", rows)], ["own/log"], [settings], ["lm-eval-0.4.13-strict"], *outputs
        )
        return [pq.read_table(file).to_pylist() for file in outputs[3:]]

    return quote


def test_a_rare_kind_of_flip_is_quoted_beside_a_common_one(quoted, monkeypatch):
    monkeypatch.setattr(quotes, "MAX_REPLIES", 12)
    monkeypatch.setattr(quotes, "MAX_QUESTIONS", 3)
    said = [("many", "It is 7")] * 200 + [("few", "It is 7"), ("many", "#### 7.0"), ("many", "#### 7")]
    rows = [
        {"model": model, "item": item, "question": f"Q{item}?", "gold": "7", "response": response}
        for item, (model, response) in enumerate(said)
    ]
    readings, questions = quoted(rows)
    flips = [row for row in readings if row["cause"]]
    kinds = Counter((row["model"], row["cause"]) for row in flips)
    assert kinds == {("many", "extraction"): 10, ("few", "extraction"): 1, ("many", "comparison"): 1}
    assert {row["text"] for row in questions} == {
        f"Q{n}?" for n in (0, 1, 2, *(row["item"] for row in flips))
    }
    assert quoted(rows[::-1])[0] == readings


def test_a_recorded_verdict_that_is_not_ours_is_quoted(quoted):
    response = json.loads('"\\ud83d so\\n#### 7"')
    readings, _ = quoted([{"gold": "7", "response": response, "correct": False}])
    ours, _, recorded = readings
    assert ours["text"][ours["start_offset"] : ours["end_offset"]] == "7"
    assert (recorded["is_recorded"], recorded["cause"], recorded["start_offset"]) == (
        True,
        "cause_unknown",
        None,
    )
