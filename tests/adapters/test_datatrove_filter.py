import gzip
import json
import pickle
import subprocess
import sys

import pyarrow.parquet as pq
import pytest

import mathaudit
from mathaudit.errors import BadInput
from mathaudit.leakage.corpus import OVERLAP, PIECE

PIPELINE = """
from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter, ParquetWriter

from mathaudit.adapters.datatrove_filter import LeakFilter

if __name__ == "__main__":
    leaks = LeakFilter(["sums/test.jsonl", "roots/test.jsonl"], exclusion_writer=ParquetWriter("dropped"))
    pipeline = [JsonlReader("corpus"), leaks, JsonlWriter("kept")]
    LocalPipelineExecutor(pipeline, tasks=3, workers=2, logging_dir="logs").run()
"""


@pytest.fixture
def sample(checkout):
    return checkout / "config/sample"


@pytest.fixture
def leak_filter(installed):
    installed("datatrove")
    return installed("mathaudit.adapters.datatrove_filter").LeakFilter


@pytest.fixture
def document(installed):
    return lambda text, **metadata: installed("datatrove.data").Document(text, "id", metadata=metadata)


def rows_of(file):
    return list(map(json.loads, file.read_text().splitlines()))


def test_two_workers_drop_what_the_scan_finds(leak_filter, sample, saved, tmp_path):
    problems = rows_of(sample / "test.jsonl")
    against = [
        saved("sums/test.jsonl", problems[:20]),
        saved("roots/test.jsonl", [{"problem": row["question"]} for row in problems[19:]]),
    ]
    rows = [{"id": str(at), "text": row["text"]} for at, row in enumerate(rows_of(sample / "corpus.jsonl"))]
    for shard in range(3):
        saved(f"corpus/{shard}.jsonl", rows[4 * shard : 4 * shard + 4])
    command = [sys.executable, saved("pipeline.py", PIPELINE)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr

    fields = "benchmark", "item", "kind", "confidence"
    matches = mathaudit.scan(tmp_path / "corpus", against).matches
    dropped = {int(row["id"]): row["metadata"] for row in pq.read_table(tmp_path / "dropped").to_pylist()}
    assert {
        (doc, *map(hit.get, fields)) for doc, facts in dropped.items() for hit in facts["contaminated_hits"]
    } == {(match.doc, *(getattr(match, field) for field in fields)) for match in matches}
    assert [dropped[1][f"contaminated_{field}"] for field in fields] == ["sums", 0, "verbatim", "sure"]
    assert {hit["benchmark"] for hit in dropped[11]["contaminated_hits"]} == {"sums", "roots"}
    assert {facts["filter_reason"] for facts in dropped.values()} == {"contaminated"}

    lines = b"".join(gzip.decompress(file.read_bytes()) for file in sorted(tmp_path.glob("kept/*")))
    kept = [json.loads(line)["text"] for line in lines.splitlines()]
    assert kept == [row["text"] for at, row in enumerate(rows) if at not in dropped] != []
    stats = json.loads((tmp_path / "logs/stats.json").read_text())[1]["stats"]
    assert stats["dropped_contaminated"] == len(dropped)
    assert stats["contaminated_roots/test"] == len({m.doc for m in matches if m.benchmark == "roots"})
    assert problems[0]["question"] not in (tmp_path / "logs/executor.json").read_text()


@pytest.mark.parametrize(
    ("splits", "drop_train", "is_kept"),
    [(["test", "train"], False, True), (["test", "train"], True, False), (["train"], False, False)],
)
def test_train_stays_unless_dropped_or_alone(leak_filter, document, sample, splits, drop_train, is_kept):
    step = leak_filter([sample / f"{split}.jsonl" for split in splits], drop_train=drop_train)
    assert (step.filter(document(rows_of(sample / "train.jsonl")[3]["question"])) is True) == is_kept


def test_a_problem_at_any_cut_of_a_long_document_is_one_hit(leak_filter, document, sample):
    question, step = rows_of(sample / "test.jsonl")[0]["question"], leak_filter(sample / "test.jsonl")
    starts = [PIECE - OVERLAP - 60, PIECE - OVERLAP + 60, PIECE - 60]
    batch = [document(("Gulls went inland.\n" * PIECE)[: start - 1] + f"\n{question}") for start in starts]
    assert step.filter_batch([*batch, document("")]) == [(False, "contaminated")] * 3 + [True]
    assert [[hit["start"] for hit in doc.metadata["contaminated_hits"]] for doc in batch] == [
        [start] for start in starts
    ]


def test_a_step_that_has_run_is_pickled_without_its_index(leak_filter, document, sample):
    step, leak = leak_filter(sample / "test.jsonl"), document(rows_of(sample / "test.jsonl")[0]["question"])
    assert step.filter(leak) == (False, "contaminated")
    assert len(pickled := pickle.dumps(step)) < 5_000
    assert pickle.loads(pickled).filter(leak) == (False, "contaminated")


@pytest.mark.parametrize(
    ("choice", "cause"),
    [({"confidence": "high"}, "'sure' or"), ({"threshold": 0}, "above 0"), ({"question_column": "q"}, "'q'")],
)
def test_bad_input_is_refused_before_any_task_starts(leak_filter, sample, choice, cause):
    with pytest.raises(BadInput, match=cause):
        leak_filter(sample / "test.jsonl", **choice)
