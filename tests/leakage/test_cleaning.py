import json
import random
import shutil
import signal
import subprocess
import sys

import pyarrow.parquet as pq
import pytest

from mathaudit import BadInput, clean
from mathaudit.io import parallel
from mathaudit.io.formats import records_of
from mathaudit.leakage.cleaning import folder, journal
from mathaudit.leakage.cleaning.results import Reason
from mathaudit.leakage.matcher.hits import Confidence
from mathaudit.leakage.scan import Searcher

QUESTION = (
    "Nadia packs 12 crates with 8 melons in each crate, and then sells 5 of the melons to a "
    "neighbour on her way to the market. How many melons does she have left?"
)
SOLUTION = "She packs 12 * 8 = <<12*8=96>>96 melons in all.\nShe has 96 - 5 = <<96-5=91>>91 left.\n#### 91"
SOUND = {"question": QUESTION, "solution": SOLUTION, "gold": "91"}
ANOTHER_WAY = SOUND | {"solution": "Eleven full crates hold 88, the last holds 3, and 88 + 3 = 91.\n#### 91"}
SLIP = SOUND | {"solution": SOLUTION.replace("96", "98")}
NAMES = ["a.jsonl", "b.json", "c.csv", "d.tsv.bz2", "e/f.parquet", "e/g.jsonl.gz", "h.jsonl.zst", "i.json.xz"]


def edited(old, new):
    return {column: text.replace(old, new) for column, text in SOUND.items()}


def numbered(count):
    """Sound rows, but for a wrong step in every seventh. From the 100th on, every fifth is a repeat."""
    sizes = (at - 99 if at % 5 == 0 and at >= 100 else at for at in range(count))
    return [
        {
            "question": f"What is {size} and 2, added?",
            "solution": f"{size} + 2 = {size + 2 + (size % 7 == 0)}",
        }
        for size in sizes
    ]


def drops_in(output):
    return [json.loads(line) for line in (output / "dropped.jsonl").read_text().splitlines()]


def bytes_in(output):
    return {path.relative_to(output): path.read_bytes() for path in output.rglob("*") if path.is_file()}


@pytest.fixture
def reasons(save, tmp_path):
    """The reason for each of these rows, or None if it is kept."""

    def run(rows, **options):
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        clean(save("rows.jsonl", rows), tmp_path / "out", **options)
        found = {drop["doc"]: drop["reason"] for drop in drops_in(tmp_path / "out")}
        return [found.get(doc) for doc in range(len(rows))]

    return run


@pytest.fixture
def mixed(questions):
    return [
        SOUND,
        {"question": questions[0], "solution": "It is 75.", "gold": "75"},
        SLIP,
        SOUND | {"gold": "90"},
        SOUND | {"solution": "Let me think about the crates and"},
        SOUND,
        edited("Nadia", "Priya"),
    ]


def test_each_row_gets_its_reason_and_evidence(reasons, mixed, test_split, tmp_path):
    expected = [None, "leak", "wrong_step", "wrong_answer", "missing_answer", "duplicate", "near_duplicate"]
    assert reasons(mixed, against={"sample": test_split}, gold_column="gold") == expected
    leak, step, answer, _, duplicate, _ = drops = drops_in(tmp_path / "out")
    assert [drop["record"] for drop in drops] == mixed[1:]
    assert [(hit["benchmark"], hit["item"]) for hit in leak["details"]["hits"]] == [("sample", 0)]
    assert step["evidence"] == "12 * 8 = 98 is wrong: the exact value is 96."
    assert (answer["details"]["answer"], answer["details"]["gold"]) == ("91", "90")
    assert duplicate["details"] == {"doc": 0, "file": "rows.jsonl", "row": 0}
    card = (tmp_path / "out/card.md").read_text()
    assert "Kept 1 of 7 rows" in card and "| leak | 1 |" in card and "sure and likely hits" in card


@pytest.mark.parametrize(
    ("check", "gone"),
    [
        ("leaks", {"leak"}),
        ("steps", {"wrong_step"}),
        ("answers", {"wrong_answer", "missing_answer"}),
        ("duplicates", {"duplicate", "near_duplicate"}),
        ("near_duplicates", {"near_duplicate"}),
    ],
)
def test_each_check_can_be_turned_off(reasons, mixed, test_split, tmp_path, check, gone):
    found = reasons(mixed, against=test_split, gold_column="gold", **{check: False})
    assert set(found) == {None, *Reason} - {"unread", *gone}
    assert f"Not checked: {check.replace('_', ' ')}" in (tmp_path / "out/card.md").read_text()


@pytest.mark.parametrize(
    "copy",
    [
        SOUND | {"question": QUESTION.upper().replace(",", "")},
        SOUND | {"question": f"Problem 7: {QUESTION}"},
        SOUND
        | {"question": f"{QUESTION} Reason step by step, and put your final answer within \\boxed{{}}."},
        SOUND | {"question": QUESTION.replace("12", "twelve").replace("neighbour", "neigbor")},
        SOUND | {"solution": "She packs 12 × 8 = 96 melons in all. She has 96 − 5 = **91** left. Answer: 91"},
    ],
)
def test_near_duplicates_are_dropped(reasons, copy):
    assert reasons([SOUND, copy]) == [None, "near_duplicate"]


@pytest.mark.parametrize("one_per_question", [False, True])
@pytest.mark.parametrize(
    ("one", "other", "solution"),
    [
        (QUESTION, QUESTION.replace("12", "13"), SOLUTION),
        (QUESTION, QUESTION.replace("sells", "adds"), ""),
        ("Work out the value of $7 - 2$ by hand.", "Work out the value of $2 - 7$ by hand.", "5"),
        ("Work out the value of $2 + 2$ by hand.", "Work out the value of $2 * 2$ by hand.", "4"),
        ("At $x = 0$, work out $2^{x+1}$ by hand.", "At $x = 0$, work out $2^x+1$ by hand.", "2"),
        (
            "Find the area of a square with a side of 4.",
            "Find the perimeter of a square with a side of 4.",
            "16",
        ),
        (
            "Is the shape that we drew a rhombus or a kite?",
            "Is the shape that we drew a square or a kite?",
            "yes",
        ),
    ],
)
def test_another_problem_is_no_duplicate(reasons, one, other, solution, one_per_question):
    rows = [{"question": question, "solution": solution} for question in (one, other)]
    assert reasons(rows, one_per_question=one_per_question) == [None, None]


def test_other_options_make_another_problem(reasons):
    rows = [{"question": "Which is a prime?", "options": [4, prime], "answer": "B"} for prime in (5, 7, 5)]
    assert reasons(rows) == [None, None, "duplicate"]


def test_another_solution_is_kept_unless_one_is_asked_for(reasons):
    rows = [SOUND, ANOTHER_WAY, ANOTHER_WAY | {"question": QUESTION.replace("Nadia", "Priya")}]
    assert reasons(rows[:2]) == [None, None]
    assert reasons(rows, one_per_question=True) == [None, "duplicate", "near_duplicate"]


def test_the_copy_that_stays_is_the_first_sound_one(reasons):
    assert reasons([SLIP, SOUND, ANOTHER_WAY], one_per_question=True) == ["wrong_step", None, "duplicate"]


def test_a_chat_is_judged_by_what_the_assistant_says_aloud(reasons):
    def chat(question, reply, system="Be brief."):
        turns = ("system", system), ("human", question), ("gpt", reply)
        return {"conversations": [{"from": role, "value": text} for role, text in turns], "answer": 91}

    rows = [
        chat(QUESTION, SOLUTION),
        chat(QUESTION, SOLUTION, system="You are a tutor."),
        chat(QUESTION, SLIP["solution"]),
        chat("I got 90 + 1 = 92. What is it really?", "It is 91."),
        chat(QUESTION, "<think>12 * 8 = 98. Hmm.</think>She has 91."),
        chat(QUESTION, "<think>Perhaps 91, or"),
        SOUND | {"answer": 91},
    ]
    expected = [None, "duplicate", "wrong_step", None, None, "missing_answer", "duplicate"]
    assert reasons(rows, gold_column="answer") == expected


def test_what_cannot_be_decided_is_kept_and_counted(save, tmp_path):
    rows = [SOUND | {"gold": None}, {"question": "Name a prime.", "solution": "7", "gold": 7}]
    cleaning = clean(save("rows.jsonl", rows), tmp_path / "out", gold_column="gold")
    assert (cleaning.kept, cleaning.notes) == (2, {"no_step_decided": 1, "not_graded": 1})


@pytest.mark.parametrize("gold", ["N/A", "proof", "\\frac{1}{", "# 91", "#### 91", 91.0, ["91"], SOLUTION])
def test_a_broken_or_dressed_gold_accuses_no_one(reasons, gold):
    assert reasons([SOUND | {"gold": gold}], gold_column="gold") == [None]


def test_train_is_dropped_only_on_request(reasons, checkout, test_split):
    train = checkout / "config/sample/train.jsonl"
    rows = [{"text": json.loads(train.read_text().splitlines()[0])["question"]}]
    assert reasons(rows, against=[test_split, train]) == [None]
    assert (
        reasons(rows, against=[test_split, train], drop_train=True)
        == reasons(rows, against=train)
        == ["leak"]
    )


def test_a_likely_leak_is_dropped_unless_only_sure_ones_count(
    reasons, questions, test_split, monkeypatch, tmp_path
):
    search = Searcher.__call__

    def doubting_the_first(searcher, pieces):
        found = search(searcher, pieces)
        hits = found[0].piece_hits
        hits[:] = [one._replace(hit=one.hit._replace(confidence=Confidence.LIKELY)) for one in hits]
        return found

    monkeypatch.setattr(Searcher, "__call__", doubting_the_first)
    rows = [{"text": question} for question in questions[:2]]
    assert reasons(rows, against=test_split) == ["leak", "leak"]
    assert reasons(rows, against=test_split, confidence="sure") == [None, "leak"]
    card = (tmp_path / "out/card.md").read_text()
    assert "sure hits only" in card and "Kept 1 row with a leak that is only likely" in card


def test_a_broken_row_is_dropped_as_unread(saved, tmp_path):
    good = json.dumps(SOUND) + "\r\n"
    cleaning = clean(saved("rows.jsonl", '{"question": "cut\n' + good), tmp_path / "out")
    assert cleaning.dropped["unread"] == 1
    assert (tmp_path / "out/kept/rows.jsonl").read_bytes() == good.encode()


def test_a_dropped_row_is_written_whatever_it_holds(reasons, tmp_path):
    assert reasons([SLIP | {"loss": float("inf")}, SLIP | {"note": "\ud800"}]) == ["wrong_step"] * 2
    first, second = (drop["record"] for drop in drops_in(tmp_path / "out"))
    assert (first["loss"], second["note"]) == ("Infinity", "\ud800")


def test_kept_rows_keep_their_files_columns_and_order(save, tmp_path):
    rows = [row | {"id": f"{at:03}"} for at, row in enumerate(numbered(160))]
    paths = [save(f"data/{name}", rows[20 * at : 20 * at + 20]) for at, name in enumerate(NAMES)]
    save("data/notes.txt", [{"text": "About these files"}])
    assert clean(tmp_path / "data", tmp_path / "out").passed_over == 1
    copies = [tmp_path / "out/kept" / name for name in NAMES]
    kept = [list(fields.items()) for copy in copies for _, _, fields in records_of(copy)]
    assert kept == [list(row.items()) for at, row in enumerate(rows) if is_kept(at)]
    assert pq.read_schema(copies[4]) == pq.read_schema(paths[4])


def is_kept(at):
    return at % 7 != 0 and not (at % 5 == 0 and at >= 100)


@pytest.fixture
def interrupt(monkeypatch):
    """Run a cleaning in small batches, with Ctrl-C at the given call of a function."""
    monkeypatch.setattr(parallel, "BATCH_ITEMS", 10)

    def run(owner, name, call, *arguments):
        real, calls = getattr(owner, name), []

        def stopping(*given):
            calls.append(real(*given))
            if len(calls) == call:
                raise KeyboardInterrupt
            return calls[-1]

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(owner, name, stopping)
            clean(*arguments)

    return run


def test_a_run_interrupted_again_and_again_ends_in_the_same_bytes(save, interrupt, tmp_path, capsys):
    rows, seeded = numbered(240), random.Random(0)
    for at, name in enumerate(NAMES):
        save(f"data/{name}", rows[30 * at : 30 * at + 30])
    data, output = tmp_path / "data", tmp_path / "out"
    clean(data, tmp_path / "whole")
    for _ in range(5):
        interrupt(journal.Journal, "keep", seeded.randint(1, 30), data, output)
    interrupt(folder, "copy_without", 3, data, output)
    interrupt(folder, "write_json", 1, data, output)
    assert not (output / "summary.json").exists()
    cleaning = clean(data, output)
    assert "resuming after" in capsys.readouterr().err
    assert bytes_in(output) == bytes_in(tmp_path / "whole")
    assert clean(data, output) == cleaning


def test_a_run_resumes_only_as_it_was_begun(save, interrupt, test_split, tmp_path):
    corpus, output = save("rows.jsonl", numbered(50)), tmp_path / "out"
    interrupt(journal.Journal, "keep", 25, corpus, output)
    with pytest.raises(BadInput, match="in the option steps"):
        clean(corpus, output, steps=False)
    with pytest.raises(BadInput, match="in the benchmarks"):
        clean(corpus, output, test_split)
    with pytest.raises(BadInput, match=r"in the file rows\.jsonl"):
        clean(save("rows.jsonl", numbered(50)[::-1]), output)
    assert clean(save("rows.jsonl", numbered(50)), output).rows == 50


def test_two_runs_cannot_share_a_folder(save, tmp_path):
    (work := tmp_path / "out/.unfinished").mkdir(parents=True)
    with journal.open_journal(work / "journal.sqlite"), pytest.raises(BadInput, match="another cleaning"):
        clean(save("rows.jsonl", [SOUND]), tmp_path / "out")


KILLED = """
import os, sys, mathaudit
from mathaudit.leakage.cleaning.journal import Journal
keep = Journal.keep
Journal.keep = lambda self, doc, *rest: os.kill(os.getpid(), 9) if doc > 700 else keep(self, doc, *rest)
mathaudit.clean(*sys.argv[1:])
"""


@pytest.mark.slow
def test_a_killed_run_resumes_on_other_jobs_to_the_same_bytes(save, mathaudit, tmp_path):
    corpus = save("rows.jsonl.gz", numbered(3200))
    clean(corpus, tmp_path / "whole")
    killed = subprocess.run([sys.executable, "-c", KILLED, corpus, tmp_path / "out"], timeout=120)
    assert killed.returncode == -signal.SIGKILL
    done = mathaudit("clean", corpus, "--output", tmp_path / "out", "--jobs", "2", "--format", "jsonl")
    assert "resuming after 500 rows" in done.stderr
    assert bytes_in(tmp_path / "out") == bytes_in(tmp_path / "whole")
    assert sum(json.loads(line)["rows"] for line in done.stdout.splitlines()) == 3200


@pytest.mark.parametrize(
    ("name", "rows", "options", "message"),
    [
        ("rows.jsonl", [SOUND], {"gold_column": "golds"}, "has no column 'golds'.*nearest is 'gold'"),
        ("rows.jsonl", [SOUND], {"solution_column": "work"}, "has no column 'work'"),
        ("rows.jsonl", [{"text": "a", "gold": 1}], {"gold_column": "gold"}, "--solution-column"),
        ("rows.jsonl", [{"title": "a"}], {}, "--text-column"),
        ("rows.jsonl", [], {}, "has no rows"),
        ("rows.txt", [{"text": "a"}], {}, "is plain text"),
        ("rows.jsonl", [SOUND], {"similarity": 0}, "must be above 0"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(save, tmp_path, name, rows, options, message):
    with pytest.raises(BadInput, match=message):
        clean(save(name, rows), tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_a_folder_in_use_is_left_alone(save, saved, tmp_path):
    theirs = saved("out/summary.json", {"mine": 1})
    with pytest.raises(BadInput, match="is in use"):
        clean(save("rows.jsonl", [SOUND]), tmp_path / "out")
    assert list(theirs.parent.iterdir()) == [theirs]
