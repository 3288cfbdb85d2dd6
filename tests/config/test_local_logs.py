"""A config's logs are read from `raw/` as `grade` reads them where they lie."""

import json
import shutil
import sys
from pathlib import Path
from subprocess import run

import pytest

from mathaudit.config.loading import load_settings
from mathaudit.config.settings import files_of_logs
from mathaudit.errors import BadInput
from mathaudit.grading import stages
from mathaudit.grading.configured import configured_logs
from mathaudit.grading.regrade import Log
from mathaudit.workflow.plan import Plan

DATE = "2025-01-02T03-04-05"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def samples(saved):
    def save(subject, folder="org__model"):
        doc = {"problem": f"What is 3 + 4 in {subject}?"}
        row = {"doc_id": 0, "doc": doc, "target": "7", "resps": [["It is 7."]]}
        return saved(f"{folder}/samples_minerva_math_{subject}_{DATE}.jsonl", [row])

    return save


def config_of(files, **logs):
    sources = {name: {"folder": str(f.parent), "files": {"x": {"path": f.name}}} for name, f in files.items()}
    logs = logs or {name: {"file": f"{name}/x"} for name in files}
    logs = {name: {"benchmark": "sums", **log} for name, log in logs.items()}
    return {"name": "own", "sources": sources, "grading": {"logs": logs}}


def fetched(config, config_files=()):
    """The plan, and what it gives a stage that reads every log."""
    plan = Plan(load_settings(config, config_files))
    logs = plan.settings.grading.logs.values()
    raw = {reference: Path(plan.raw(reference)) for reference in files_of_logs(logs)}
    for reference, file in raw.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            shutil.copyfile(plan.pins[reference].folder / plan.pins[reference].path, file)
    return plan, ([log.model_dump() for log in logs], list(raw), list(raw.values()))


def replies_in(given):
    with configured_logs(*given) as logs:
        return [reply for log in logs for reply in log.replies()]


def assert_read_alike(file):
    plan, given = fetched(config_of({"a": file}))
    assert replies_in(given) == list(Log(file, "sums").replies())
    stored = json.loads(json.dumps(plan.portable_config()))
    assert str(file.parent) not in json.dumps(stored)
    again, given_again = fetched(stored, [Path(plan.root, "manifest.json").resolve()])
    assert given_again == given and again.portable_config() == stored
    return replies_in(given)


@pytest.mark.parametrize("has_results", [True, False])
def test_a_model_is_named_by_its_results_or_its_folder(samples, saved, has_results):
    if has_results:
        saved(f"org__model/results_{DATE}.json", {"model_name": "org/named", "configs": {}})
    [reply] = assert_read_alike(samples("algebra"))
    assert reply.model == ("org/named" if has_results else "org/model")


@pytest.mark.parametrize(
    "pattern",
    ["evalscope/reviews/*/*", "evalscope/predictions/*/*", "nemo-skills/output.jsonl", "qwen-math/*"],
)
def test_real_logs_keep_their_folders_and_side_files(shared, pattern):
    assert assert_read_alike(next((shared / "samples").glob(pattern)))


def test_parts_of_a_run_are_one_run_whether_listed_or_not(samples):
    files = {subject: samples(subject) for subject in ("algebra", "geometry")}
    _, apart = fetched(config_of(files))
    _, listed = fetched(config_of(files, algebra={"file": ["algebra/x", "geometry/x"]}))
    assert apart == listed
    replies = replies_in(apart)
    assert len({reply.item for reply in replies}) == 2
    assert {(reply.model, reply.sample) for reply in replies} == {("org/model", 0)}


def test_parts_of_other_models_stay_apart(samples):
    plan, _ = fetched(config_of({"a": samples("algebra"), "b": samples("geometry", "org__other")}))
    assert list(plan.log_batches()) == ["a", "b"]


def test_two_runs_of_a_model_are_told_to_set_its_name(samples, tmp_path):
    plan, _ = fetched(config_of({name: samples("algebra", f"{name}/org__model") for name in "ab"}))
    for name, [log] in plan.log_batches().items():
        outputs = [
            tmp_path / f"{name}{kind}.parquet" for kind in ("", "-grades", "-recorded", "-quotes", "-asked")
        ]
        stages.regrade([Path(plan.raw(log.file))], [log.file], [log.model_dump()], [], *outputs)
    with pytest.raises(BadInput, match=r"run of 'org/model' on 'sums', in a and b\. Set `model`"):
        stages.gate_grading({"replies": [tmp_path / "a.parquet", tmp_path / "b.parquet"]}, tmp_path / "gate")


def test_items_are_numbered_and_worded_as_in_the_benchmark(saved):
    rows = "a,Solve: 3 + 4,7,7\na,4 + 4,8,8\nb,5 + 4,9,9\n"
    log = saved("log.csv", f"task,question,gold,response\n{rows}")
    items = saved("items.csv", "task,logged,item,question\na,0,5,3 + 4\na,1,1,\n")
    _, given = fetched(config_of({"a": log, "b": items}, a={"file": "a/x", "items": "b/x"}))
    assert [(reply.item, reply.question) for reply in replies_in(given)] == [(5, "3 + 4"), (1, "4 + 4")]


def test_a_log_without_golds_is_read_against_its_benchmark(saved):
    body = {"model": "m", "choices": [{"message": {"role": "assistant", "content": "7"}}]}
    log = saved(
        "out.jsonl", [{"custom_id": "q", "response": {"status_code": 200, "body": body}, "error": None}]
    )
    test = saved("test.jsonl", [{"id": "q", "question": "3 + 4", "answer": "7"}])
    _, given = fetched(config_of({"a": log, "b": test}, a={"file": "a/x", "against": "b/x"}))
    assert [(reply.question, reply.gold) for reply in replies_in(given)] == [("3 + 4", "7")]


def test_a_fault_names_the_log_by_its_own_folder(samples):
    file = samples("algebra")
    file.write_text(file.read_text() + '{"doc_id": "x", "resps": []}\n')
    with pytest.raises(BadInput, match=r"^org__model/samples_"):
        replies_in(fetched(config_of({"a": file}))[1])


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"file": []}, "or a list of them"),
        ({"file": ["a/x", "a/x"]}, "names a file twice"),
        ({"file": "a/x", "beside": ["a/y"]}, "'a/y' is not a file of `sources`"),
        ({"file": "a/x", "layout": {"a/x": "../x"}}, "must be a relative path"),
        ({"file": "a/x", "layout": {"a/y": "y"}}, "not a file of this log"),
    ],
)
def test_a_faulty_entry_is_explained(entry, message):
    with pytest.raises(BadInput, match=message):
        load_settings(config_of({"a": Path("log.csv")}, a=entry))


def test_planning_loads_no_heavy_library(samples, saved):
    config = config_of({"a": samples("algebra"), "b": saved("log.parquet", "")})
    program = (
        "import sys; from mathaudit.workflow.plan import plan_for;"
        f"plan_for({config!r}, []); print({{'pyarrow', 'duckdb', 'sympy'}} & sys.modules.keys())"
    )
    assert run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
