import random

import pytest

import mathaudit
from mathaudit.errors import BadInput
from mathaudit.grading.joining import replies_of
from mathaudit.grading.logs.read import FORMATS, read_replies
from mathaudit.grading.logs.runs import runs_in
from mathaudit.grading.regrade import Log

MAY, JUNE = "2025-05-01T10-00-00.1", "2025-06-01T10-00-00.1"
SUBJECTS = ("algebra", "counting_and_prob", "intermediate_algebra", "prealgebra", "precalc")
NEMO = {"problem": "What is 3 + 4?", "expected_answer": "7", "generation": "It is 7."}


@pytest.fixture
def samples(saved):
    def write(task, model="llama", items=range(3), date=MAY, reply="The answer is 7."):
        rows = [
            {"doc_id": n, "doc": {"problem": f"{task} asks {n}?"}, "target": "7", "resps": [[reply]]}
            for n in items
        ]
        return saved(f"{model}/samples_{task}_{date}.jsonl", rows)

    return write


def read(*paths):
    return list(replies_of([Log(path) for path in paths]))


@pytest.mark.parametrize("task", ["minerva_math_{}", "hendrycks_math_{}", "leaderboard_math_{}_hard"])
def test_subjects_are_one_run_as_a_folder_and_as_files_in_any_order(samples, tmp_path, task):
    files = [samples(task.format(subject)) for subject in SUBJECTS]
    replies = read(tmp_path)
    assert replies == read(*reversed(files))
    assert {(r.task, r.model, r.sample) for r in replies} == {(task.replace("_{}", ""), "llama", 0)}
    assert [r.item for r in replies] == list(range(15))
    assert [(r.subject, r.id) for r in replies] == [(s, str(n)) for s in SUBJECTS for n in range(3)]


def test_a_subject_alone_keeps_its_task_and_numbers(samples):
    (reply,) = read(samples("minerva_math_precalc", items=[8]))
    assert (reply.task, reply.item) == ("minerva_math_precalc", 8)


def test_subjects_that_were_run_on_different_days_are_one_run(samples, tmp_path):
    samples("minerva_math_algebra"), samples("minerva_math_precalc", date=JUNE)
    assert [(r.model, r.item) for r in read(tmp_path)] == [("llama", n) for n in range(6)]


@pytest.mark.parametrize("seed", range(10))
def test_a_number_is_one_problem_whatever_each_model_has(samples, tmp_path, seed):
    draw = random.Random(seed)
    for model in "abc":
        for subject in draw.sample(SUBJECTS, draw.randint(2, 4)):
            samples(f"minerva_math_{subject}", model, draw.sample(range(6), draw.randint(1, 6)))
    for replies in (read(tmp_path), read(*sorted(tmp_path.iterdir()))):
        pairs = {(r.item, r.question) for r in replies}
        assert len(pairs) == len({r.item for r in replies}) == len({r.question for r in replies})
        assert {(r.model, r.sample) for r in replies} == {("a", 0), ("b", 0), ("c", 0)}


def test_languages_and_unrelated_tasks_are_not_pooled(samples, tmp_path):
    tasks = {"mgsm_direct_de", "mgsm_direct_zh", "gsm8k", "gsm8k_cot", "mmlu_abstract_algebra"}
    for task in tasks:
        samples(task)
    assert {r.task for r in read(tmp_path)} == tasks


@pytest.mark.parametrize("tasks", [["gsm8k"], ["minerva_math_algebra", "minerva_math_precalc"]])
def test_two_runs_in_a_folder_stay_apart_even_if_they_share_only_some_items(samples, tmp_path, tasks):
    for task in tasks:
        samples(task, items=[1, 2]), samples(task, date=JUNE)
    assert {(r.model, r.sample) for r in read(tmp_path)} == {("llama", 0), (f"llama ({JUNE})", 0)}
    assert {(r.model, r.sample) for r in read_replies(tmp_path, model="m")} == {("m", 0), ("m", 1)}


def test_tables_of_one_name_are_told_apart_by_their_folders(saved, tmp_path):
    for folder in ("after", "before"):
        saved(f"{folder}/run.jsonl", [{"gold": "7", "response": "7"}])
    assert [r.model for r in read(tmp_path)] == ["run", "run (before)"]


def test_seeded_files_are_samples_but_a_file_named_twice_is_not(saved):
    files = [saved(f"llama/output-rs{seed}.jsonl", [NEMO]) for seed in range(3)]
    expected = [("llama", 0), ("llama", 1), ("llama", 2), ("llama (log 2)", 0)]
    assert [(r.model, r.sample) for r in read(*files, files[0])] == expected


def test_shards_that_are_named_twice_make_two_whole_runs(saved):
    files = [saved(f"llama/output_chunk_{n}.jsonl", [NEMO]) for n in range(2)]
    expected = [(model, item) for model in ("llama", "llama (log 2)") for item in range(2)]
    assert [(r.model, r.item) for r in read(*files, *files)] == expected


def test_chunks_follow_one_another_and_none_may_be_missing(saved, tmp_path):
    files = [saved(f"llama/output_chunk_{n}.jsonl", [NEMO | {"id": n}]) for n in range(12)]
    assert [(r.item, r.id) for r in read(tmp_path)] == [(n, str(n)) for n in range(12)]
    files[4].unlink()
    with pytest.raises(BadInput, match="shard 4 is missing"):
        read(tmp_path)


def test_compare_pairs_the_subjects_that_two_models_share(samples):
    first = [samples(f"minerva_math_{subject}", "a") for subject in SUBJECTS[:3]]
    second = [samples(f"minerva_math_{subject}", "b", reply="It is 8.") for subject in SUBJECTS[1:]]
    (difference, *_) = mathaudit.compare(*first, *second, jobs=1).rows
    assert difference.items == 6


def test_runs_in_tells_runs_from_tables_and_damaged_files(samples, saved, tmp_path):
    files = [samples(f"minerva_math_{subject}") for subject in SUBJECTS[:2]]
    results = saved(f"llama/results_{MAY}.json", {"results": {}, "configs": {}, "versions": {}})
    table = saved("test.jsonl", [{"question": "What is 3 + 4?", "answer": "7"}])
    damaged = samples("gsm8k")
    damaged.write_bytes(damaged.read_bytes()[:-20])
    found = runs_in([tmp_path])
    assert [vars(run) for run in found.runs] == [
        {
            "format": "lm-eval",
            "model": "llama",
            "benchmark": "minerva_math",
            "files": files,
            "beside": [results],
            "replies": 6,
        }
    ]
    assert found.tables == [table]
    assert list(found.damaged) == [damaged] and str(damaged) in found.damaged[damaged]


@pytest.mark.parametrize("content", ['{"a": 1}\n', "{broken\n", '{"doc_id": 0, "resps": [["7"]]}\n'])
def test_a_damaged_or_unknown_file_is_named_with_the_formats(tmp_path, content):
    (file := tmp_path / "log.jsonl").write_text(content)
    with pytest.raises(BadInput) as raised:
        read(file)
    assert str(file) in str(raised.value)
    assert all(str(raised.value).count(f" {format.name}, ") == 1 for format in FORMATS)


def test_a_folder_reports_an_unknown_table_but_not_the_harnesss_own(samples, saved, tmp_path, capsys):
    samples("gsm8k")
    saved(f"llama/results_{MAY}.json", {"results": {}, "configs": {}, "versions": {}})
    unknown = saved("answers.jsonl", [{"truth": "7", "said": "7"}])
    assert len(read(tmp_path)) == 3
    said = capsys.readouterr().err
    assert f"left out {unknown}" in said and "results_" not in said
