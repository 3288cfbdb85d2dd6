"""What `gap` makes of a variant's `matched`, `bait` and `added_steps`, and of a list of items."""

import csv
import json

import pytest
from given_tables import Given

from mathaudit import gap
from mathaudit.errors import BadInput
from mathaudit.robustness.chapter import ROBUSTNESS
from mathaudit.robustness.export.items import read_variants
from mathaudit.robustness.results import ROW_TYPES

EASY, SMALL, HARD = "20 * 3 = 60\n#### 60", "10 * 4 = 40\n#### 40", "23 * 17 = 391\n#### 391"


def row(item, said, kind="original", instance=None, gold=EASY, **facts):
    origin = {"original_id": item, "instance": instance, "kind": kind}
    return origin | {"gold": gold, "response": f"The answer is {said}."} | facts


ROWS = [
    *(row(item, said) for item, said in enumerate([60, 60, 55])),
    *(row(item, 40, "numbers", 0, SMALL, matched=True) for item in (0, 1)),
    *(row(item, 1, "numbers", 1, HARD, matched=False) for item in (0, 1, 2)),
    *(row(item, said, "noop", 0, bait="55") for item, said in enumerate(["$55.00", 7, 55])),
    row(0, 60, "noop", 1, bait=None),
    *(row(item, 60, "longer", 0, added_steps=1) for item in (0, 1, 2)),
    *(row(item, said, "longer", 0, added_steps=2) for item, said in [(0, 60), (1, 9)]),
]


def of_kind(rows, kind):
    (found,) = (row for row in rows if row.kind == kind)
    return found


@pytest.fixture(params=["m.jsonl", "m.csv", "m/samples_t.jsonl"])
def log(request, saved, tmp_path):
    if request.param == "m.jsonl":
        return saved(request.param, ROWS)
    if request.param == "m.csv":
        with (tmp_path / "m.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, [*ROWS[0], "matched", "bait", "added_steps"])
            writer.writeheader()
            writer.writerows(ROWS)
        return tmp_path / "m.csv"
    samples = [
        {
            "doc_id": n,
            "doc": row | {"answer": row["gold"]},
            "target": row["gold"],
            "resps": [[row["response"]]],
        }
        for n, row in enumerate(ROWS)
    ]
    return saved(request.param, samples)


def test_only_matched_variants_count_unless_all_are_asked_for(log):
    matched, every = gap(log), gap(log, all_variants=True)
    rows = [of_kind(gaps.variant_gaps, "numbers") for gaps in (matched, every)]
    assert [(r.items, r.variants_used, r.unmatched_left_out, round(r.gap)) for r in rows] == [
        (2, 2, 3, 0),
        (3, 5, 0, 33),
    ]
    assert of_kind(matched.variant_difficulty, "numbers")[2:6] == (2, 0, 0, 0)
    assert of_kind(every.variant_difficulty, "numbers")[2:6] == pytest.approx((3, 60, 0, 2 / 3))
    (left_out,), (harder,) = matched.warnings, every.warnings
    assert "3 of 5. Items left with none: 1" in left_out and "more long multiplications" in harder


def test_the_bait_is_counted_beside_chance(log):
    (found,) = gap(log).bait_taken
    assert found[1:] == ("noop", 3, 3, 3, 2, pytest.approx(200 / 3), pytest.approx(100 / 3))


def test_added_steps_are_compared_on_the_same_items(log):
    found = [(row.added_steps, row.items, row.accuracy, row.gap) for row in gap(log).added_steps]
    assert found == [(0, 2, 100, None), (1, 2, 100, 0), (2, 2, 50, 50)]


def test_listed_items_bring_their_variants(log, saved):
    gaps = gap(log, items=saved("items.jsonl", [{"item": 0}, {"item": 9}]))
    assert {row.items for row in gaps.variant_gaps} == {1} and "lack: 1 of 2" in gaps.warnings[0]
    with pytest.raises(BadInput, match="no reply to an item that --items lists"):
        gap(log, items=saved("items.jsonl", [{"item": 9}]))


def test_verdicts_cannot_show_who_took_the_bait(saved):
    rows = [
        {"original_id": 0, "correct": True},
        {"original_id": 0, "instance": 0, "bait": 5, "correct": False},
    ]
    gaps = gap(saved("m.jsonl", rows))
    assert not gaps.bait_taken and not gaps.variant_difficulty and "needs replies" in gaps.warnings[0]


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"matched": False}, "--all-variants"),
        ({"matched": "nearly"}, "line 2: 'matched' holds 'nearly'"),
        ({"added_steps": -1}, "line 2: 'added_steps' holds '-1'"),
    ],
)
def test_variants_that_cannot_be_used(saved, facts, cause):
    with pytest.raises(BadInput, match=cause):
        gap(saved("m.jsonl", [row(0, 60), row(0, 60, "both", 0, **facts)]))


def test_files_of_several_kinds_export_with_their_facts(saved):
    variant = {"original_id": 0, "instance": 0, "question": "Q?", "answer": EASY}
    facts = [{}, {"kind": "noop", "matched": True, "bait": "55"}]
    facts += [{"kind": "longer", "matched": False, "added_steps": n} for n in (1, 2)]
    files = [saved(f"{n}.jsonl", [variant | each]) for n, each in enumerate(facts)]
    found = [(item.matched, item.bait, item.added_steps) for item in read_variants(files, 1)]
    assert found == [(None, None, 0), (True, "55", 0), (False, None, 1), (False, None, 2)]


def test_every_output_has_the_breakdowns(mathaudit, saved, tmp_path):
    log, files = saved("m.jsonl", ROWS), ("--tables", tmp_path / "out", "--plot", tmp_path / "gap.svg")
    summary = mathaudit("gap", log, *files).stdout
    assert all(words in summary for words in ("took the bait", "by added steps", "3.00 -> 3.00"))
    assert len((tmp_path / "out/added_steps.csv").read_text().splitlines()) == 4
    assert "Added steps" in (tmp_path / "gap.svg").read_text(encoding="utf-8")
    longer, noop, numbers = map(json.loads, mathaudit("gap", log, "--format", "jsonl").stdout.splitlines())
    assert list(longer) == list(noop) == list(numbers)
    assert (longer["accuracy_plus_2"], noop["took_bait"], numbers["answer_rises"]) == (50, 2, 0)


def test_the_chapter_keeps_kinds_apart(saved):
    gaps = gap(saved("m.jsonl", ROWS))

    rows = {name: [{"comparison": "c", **row._asdict()} for row in getattr(gaps, name)] for name in ROW_TYPES}
    tables = Given(**rows | {"gap_warnings": []})
    longer, noop, numbers = ROBUSTNESS.details(tables)
    assert "100.0% with 1 added step and 50.0% with 2 added steps" in longer and "bait" not in longer
    assert "2 of 3 replies (66.7%), against 33.3%" in noop
    assert "leaves out 3 as not matched" in numbers and "0.0% rise" in numbers
    said = ROBUSTNESS.finding(tables)
    assert "an irrelevant clause" in said and "the gravest of 2 comparisons" in said
