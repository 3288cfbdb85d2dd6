import csv
import json
import random

import pytest

import mathaudit
from mathaudit import BadInput

ITEMS = 200
PANEL = {"ash": 0.97, "birch": 0.95, "cedar": 0.93, "elm": 0.9, "fir": 0.7, "oak": 0.65, "pine": 0.6}


def question(item):
    return f"A shelf holds {item + 20} jars. It takes how many minutes to fill 7 shelves, at a jar a minute?"


def gold(item):
    return 7 * (item + 20)


def replies(model, accuracy, given, samples=1):
    """A model errs at random, more on some items than on others. `given` sets its answer to some items."""
    draw = random.Random(model)
    for item in range(ITEMS):
        for _ in range(samples):
            errs = item >= 10 and draw.random() < (1 - accuracy) * (item % 5) / 2
            answer = given.get(item, {}).get(model, gold(item) + errs * draw.randrange(1, 99))
            response = f"{model} counts the jars on each shelf, and then all of the shelves.\n#### {answer}"
            yield {
                "model": model,
                "item": item,
                "question": question(item),
                "gold": gold(item),
                "response": response,
            }


@pytest.fixture
def logs(saved):
    def write(given, panel=PANEL, **options):
        return [
            saved(f"logs/{name}.jsonl", list(replies(name, a, given, **options))) for name, a in panel.items()
        ]

    return write


def all_give(answer):
    return dict.fromkeys(PANEL, answer)


def kinds(found):
    return {suspect.item: suspect.kind for suspect in found if suspect.kind != "doubtful"}


def test_each_pattern_of_votes_gets_its_kind(logs):
    given = {
        1: all_give(5),
        2: dict.fromkeys(["ash", "cedar", "elm", "oak"], 5),
        3: all_give(60 * gold(3)),
        4: dict.fromkeys(["fir", "oak", "pine"], 5),
        5: {model: number for number, model in enumerate(PANEL)},
    }
    found = mathaudit.suspects(logs(given))
    assert kinds(found) == {1: "wrong_key", 2: "ambiguous", 3: "answer_form"}
    ranks = {suspect.item: suspect.rank for suspect in found}
    assert ranks[1] == 1 and ranks[2] < ranks.get(4, ITEMS), "a trap for the weak is no fault of the key"
    first = found[0]
    assert (first.gold, first.rival, first.reply_model, first.key_models) == (str(gold(1)), "5", "ash", [])
    assert first.reply.startswith("ash counts") and first.reason.startswith(
        "7 of 7 answers are 5, and none is"
    )
    assert [suspect.rank for suspect in found] == list(range(1, len(found) + 1))


def test_equal_answers_vote_together(logs):
    spellings = [r"\sqrt{72}", r"6\sqrt{2}", r"3\sqrt{8}", r"6\sqrt{2}", r"2\sqrt{18}", r"\sqrt{72}", "6√2"]
    given = {1: {model: rf"\boxed{{{text}}}" for model, text in zip(PANEL, spellings, strict=True)}}
    assert len(mathaudit.suspects(logs(given))[0].rival_models) == 7


def test_copies_of_a_log_are_one_vote(saved):
    rows = list(replies("ash", 0.9, {1: {"ash": 5}}))
    copies = [saved(f"{name}.jsonl", [row | {"model": name} for row in rows]) for name in PANEL]
    found = mathaudit.suspects(copies)
    assert sum(voter.votes for voter in found.panels[0].voters) == pytest.approx(1)
    assert found == [] and "too few" in found.panels[0].warning


def test_a_log_that_is_given_twice_votes_once(logs):
    files = logs({1: all_give(5)}, {"ash": 0.97, "birch": 0.95})
    found = mathaudit.suspects([files[0].parent, *files])
    assert found == mathaudit.suspects(files) and kinds(found) == {}


def test_a_model_that_never_answers_is_named(logs, saved, capsys):
    mute = saved("mute.jsonl", [row | {"response": ""} for row in replies("mute", 1, {})])
    mathaudit.suspects([*logs({}, {"ash": 0.97}), mute])
    assert "left out mute" in capsys.readouterr().err


def test_a_reason_speaks_only_of_models_that_answer(logs):
    given = {1: all_give(5) | dict.fromkeys(["ash", "birch", "cedar"], ""), 2: all_give("") | {"ash": 5}}
    files = logs(given)
    for file in files:
        file.write_text(file.read_text().replace('#### "', '"'))
    reasons = {suspect.item: suspect.reason for suspect in mathaudit.suspects(files)}
    assert "of the 3 ablest models that answer, 3 give 5" in reasons[1]
    assert reasons[2] == f"The only answer is 5, not the key's {gold(2)}."


def test_samples_of_one_model_rank_items_but_accuse_none(logs):
    found = mathaudit.suspects(logs({1: all_give(5)}, {"ash": 0.9}, samples=8))
    assert found[0].item == 1 and kinds(found) == {} and found.panels[0].warning


def test_weak_models_accuse_none(logs):
    missed = {item: {model: -number for number, model in enumerate(PANEL)} for item in range(80, ITEMS)}
    found = mathaudit.suspects(logs({1: all_give(5), **missed}))
    assert kinds(found) == {} and "0 of 7 solve half" in found.panels[0].warning


def test_the_order_of_logs_and_of_rows_changes_nothing(logs, saved):
    files = logs({1: all_give(5)})
    rows = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    random.Random(0).shuffle(rows)
    assert mathaudit.suspects(saved("all.jsonl", rows)) == mathaudit.suspects(files)


def test_a_slip_whose_repair_gives_the_rival_counts_most(logs, saved):
    keys = [
        {"question": question(item), "answer": f"{item + 20} * 7 = {gold(item)}\n#### {gold(item)}"}
        for item in range(ITEMS)
    ]
    keys[3]["answer"] = f"23 * 7 = {gold(3)}\n#### 16"
    files = logs({1: dict.fromkeys(["ash", "birch"], 16), 3: dict.fromkeys(["ash", "birch"], 16)})
    found = mathaudit.suspects(files, saved("test.jsonl", keys[::-1]))
    assert found[0].item == found[0].key_item == ITEMS - 1 - 3, "items take the benchmark's numbers"
    assert "solution itself ends on the rival" in found[0].reason


def test_logs_without_questions_join_by_number(logs, saved):
    rows = [json.loads(line) | {"question": ""} for file in logs({1: all_give(5)}) for line in file.open()]
    keys = [{"question": question(item), "answer": f"#### {gold(item)}"} for item in range(ITEMS)]
    assert mathaudit.suspects(saved("a.jsonl", rows), saved("test.jsonl", keys))[0].question == question(1)
    with pytest.raises(BadInput, match="has none of the logs' items"):
        mathaudit.suspects(saved("a.jsonl", rows), saved("other.jsonl", keys[::-1]))


def test_benchmarks_are_never_pooled_but_one_may_have_two_names(logs, saved):
    rows = [json.loads(line) for file in logs({}) for line in file.open()]
    named = [row | {"task": "jars" if row["model"] < "f" else "jars_cot"} for row in rows]
    other = [row | {"task": "other", "question": f"Other {row['item']}?"} for row in rows[:ITEMS]]
    panels = mathaudit.suspects(saved("all.jsonl", named + other)).panels
    assert [(panel.benchmark, len(panel.voters)) for panel in panels] == [("jars", 7), ("other", 1)]


@pytest.mark.slow
def test_a_filled_review_sheet_revises_the_scores(logs, mathaudit, tmp_path):
    folder, sheet = logs({1: all_give("=5")})[0].parent, tmp_path / "review.csv"
    done = mathaudit("suspects", folder, "--review-sheet", sheet)
    assert "1. item 1, wrong_key: key 147" in done.stdout
    assert "may hold decisions" in mathaudit("suspects", folder, "--review-sheet", sheet).stderr
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["decision"] for row in rows} == {""}
    rows[0]["decision"], rows[1]["decision"] = "Revise to 5", "remove"
    with sheet.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    assert mathaudit("grade", folder, "--labels", sheet, "--tables", tmp_path / "tables").returncode == 0
    with (tmp_path / "tables/labelled_scores.csv").open() as file:
        scores = list(csv.DictReader(file))
    assert len(scores) == len(PANEL) and all(str(ITEMS - 1) in row.values() for row in scores)


def test_too_few_models_are_said_to_be(logs, mathaudit):
    done = mathaudit("suspects", *logs({1: all_give(5)})[:2], "--format", "jsonl")
    assert done.returncode == 0 and "no key is accused: too few" in done.stderr
    assert {json.loads(line)["kind"] for line in done.stdout.splitlines()} == {"doubtful"}


def test_a_far_weaker_model_hardly_counts(logs):
    missed = {item: {"weed": -item} for item in range(50, ITEMS)}
    given = {1: all_give(5), 2: dict.fromkeys(["ash", "cedar", "elm", "oak"], 5)}
    found = mathaudit.suspects(logs(given | missed, PANEL | {"weed": 0.9}))
    assert kinds(found) == kinds(mathaudit.suspects(logs(given))) and found.panels[0].voters[-1].votes < 0.1
