import json

import pytest

import mathaudit as package

ITEMS = range(40)
FAST = "--rule", "strict", "--jobs", 1


def question(item):
    return f"What is {item} and 100 more?"


def replies(wrong=(), items=ITEMS, form="#### {}", without=(), **more):
    rows = (
        {
            "item": n,
            "question": question(n),
            "gold": str(n + 100),
            "response": form.format(n + 100 + (n in wrong)),
        }
        for n in items
    )
    return [{name: value for name, value in (row | more).items() if name not in without} for row in rows]


def renumbered(rows):
    return [row | {"item": number} for number, row in enumerate(reversed(rows))]


def compare(*runs, **choices):
    return package.compare(*runs, rules=["strict"], **choices)


@pytest.fixture
def runs(saved):
    """One model before and after a change, which loses nine items and gains one."""
    return saved("old.jsonl", replies([39], model="m")), saved("new.jsonl", replies(range(9), model="m"))


def test_the_first_row_is_the_paired_difference(mathaudit, runs):
    done = mathaudit("compare", *runs, *FAST, "--format", "jsonl")
    row = json.loads(done.stdout.splitlines()[0])
    assert [row[name] for name in ("items", "only_a", "only_b", "difference")] == [40, 9, 1, 20]
    assert row["p"] == pytest.approx(22 / 1024) and 0 < row["low"] < 20 < row["high"]
    assert row["only_b_items"] == [39] and "old.jsonl" in row["a"] and "new.jsonl" in row["b"]


def test_the_summary_ends_on_the_conclusion(mathaudit, runs):
    said = " ".join(mathaudit("compare", *runs, *FAST).stdout.split())
    assert "Only B gets right: item 39" in said and "80% power" in said and "survives the one other" in said
    assert said.endswith("suspect items (--suspects) and leaked items (--leaked).")


def test_only_a_significant_drop_fails(mathaudit, runs):
    def status(*arguments):
        return mathaudit("compare", *arguments, *FAST, "--fail-on-drop").returncode

    assert [status(*runs), status(*runs[::-1]), status(*runs, "--alpha", 0.01)] == [1, 0, 0]
    assert [status(runs[0], runs[0]), status(*runs, runs[0]), status(*runs, "--output", runs[0])] == [0, 2, 2]


def test_questions_pair_items_that_are_numbered_differently(saved, runs):
    found = compare(runs[0], saved("b.jsonl", renumbered(replies([3], range(2, 45)))))
    assert (found.rows[0].items, found.rows[0].only_a_items, found.rows[0].only_b_items) == (38, [3], [39])
    assert {rank.run: rank.unshared for rank in found.ranks} == {"m": 2, "b": 5}


def test_ids_pair_items_with_no_question(saved):
    rows = [row | {"id": f"q{n}"} for n, row in enumerate(replies(without=["item", "question"]))]
    assert compare(saved("a.jsonl", rows), saved("b.jsonl", rows[::-1])).rows[0].items == 40


def test_a_question_may_be_wrapped_in_a_prompt(saved, runs):
    rows = [row | {"question": f"Solve this. {row['question']}"} for row in replies()]
    assert compare(runs[0], saved("b.jsonl", rows)).rows[0].items == 40


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (renumbered(replies(without=["question"])), "number their items differently"),
        (renumbered(replies(items=range(50, 90))), "different benchmarks"),
        (replies(task="one") + replies(task="two"), "choose one with --benchmark"),
    ],
)
def test_what_cannot_be_paired_is_refused(mathaudit, saved, runs, rows, message):
    done = mathaudit("compare", runs[0], saved("b.jsonl", rows), *FAST)
    assert done.returncode == 2 and message in done.stderr


@pytest.mark.parametrize("without", [[], ["item"]])
def test_repeating_each_reply_adds_no_evidence(saved, without):
    files = (saved(f"{n}.jsonl", replies(range(n), without=without) * 8) for n in (0, 4))
    row = compare(*files).rows[0]
    assert (row.items, row.only_a, row.p) == (40, 4, 0.125)


def test_a_rule_that_does_not_fit_decides_nothing(saved):
    found = compare(saved("a.jsonl", replies()), saved("b.jsonl", replies(form="The answer is {}.")))
    assert [(row.fits, row.significant) for row in found.rows] == [(True, False), (False, True)]
    assert found.survives and "1 rule does not fit" in found.conclusion


def test_recorded_verdicts_can_overturn_the_conclusion(saved):
    files = (saved(f"{n}.jsonl", replies(range(n), correct=True)) for n in (0, 9))
    found = compare(*files)
    assert not found.survives and "not significant under 'recorded'" in found.conclusion


def test_each_file_adds_a_check(saved, runs):
    labels = [
        {"question": question(n), "answer": f"#### {n + 100 + (n < 2)}", "cleaning_status": "revised"}
        for n in ITEMS[:-1]
    ]
    leaks = [{"item": n, "split": "test", "leak": n < 5} for n in range(9)]
    found = compare(
        *runs,
        labels=saved("labels.jsonl", labels),
        suspects=saved("suspects.jsonl", [{"item": 7, "question": question(39), "gold": "139"}]),
        leaked=saved("leaks.jsonl", leaks),
        items=saved("items.csv", "item\n0\n20\n"),
    )
    assert {row.check: (row.items, row.only_a, row.only_b) for row in found.rows[2:]} == {
        "revised keys": (39, 7, 2),
        "without suspects": (39, 9, 0),
        "without leaks": (35, 4, 1),
        "listed items": (2, 1, 0),
    }
    assert not found.survives


def test_a_scan_that_found_nothing_drops_nothing(saved, runs):
    assert compare(*runs, leaked=saved("none.jsonl", "")).rows[-1].items == 40


def test_numbers_need_the_benchmark_where_runs_differ_in_them(saved, runs):
    shuffled, leaked = saved("b.jsonl", renumbered(replies([0]))), saved("leaks.jsonl", [{"item": 0}])
    with pytest.raises(package.BadInput, match="--originals"):
        compare(shuffled, runs[0], leaked=leaked)
    originals = saved("test.jsonl", [{"question": question(n), "answer": f"#### {n + 100}"} for n in ITEMS])
    row = compare(shuffled, runs[0], leaked=leaked, originals=originals).rows[-1]
    assert (row.items, row.only_a, row.only_b) == (39, 1, 0)


def test_a_file_of_several_models_is_ranked(mathaudit, saved):
    file = saved("all.jsonl", [row for n in (25, 0, 6) for row in replies(range(n), model=f"misses-{n}")])
    found = package.compare(file)
    assert [(rank.run, rank.rank_low, rank.rank_high) for rank in found.ranks] == [
        ("misses-0", 1, 1),
        ("misses-6", 2, 2),
        ("misses-25", 3, 3),
    ]
    assert [row.p_holm / row.p for row in found.rows] == pytest.approx([1, 3, 2])
    assert "1 of 2 pairs of neighbours" in " ".join(
        mathaudit("compare", file, "--alpha", 0.01).stdout.split()
    )


def test_two_published_runs(mirrored):
    files = (
        mirrored("zeroeval", f"gsm/{name}.json") for name in ("claude-3-5-sonnet-20241022", "Mistral-Large-2")
    )
    row = compare(*files).rows[0]
    assert (row.items, round(row.p, 3)) == (1319, 0.036)
