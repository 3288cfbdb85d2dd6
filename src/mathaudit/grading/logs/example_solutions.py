"""GSM8K's `example_model_solutions.jsonl`: a row holds several models' solutions to one item."""

from collections.abc import Iterator
from pathlib import Path

from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import FieldFault, Reply, text_of

COLUMNS = {"question", "ground_truth"}
MODEL_ENDINGS = ("_finetuning", "_verification")


def example_replies(path: Path, verifier_column: str | None) -> Iterator[Reply]:
    for item, (place, row) in enumerate(fields.whole_rows(path)):
        with fields.faults_at(place, "a row of GSM8K's example solutions"):
            _, marker, gold = text_of(row["ground_truth"], "ground_truth").rpartition("A:")
            if not marker:
                raise FieldFault("'ground_truth' has no last line such as 'A: 18'")
            for model, attempt in row.items():
                if isinstance(attempt, dict):
                    recorded: dict[str, bool] = {}
                    fields.record(recorded, None, "is_correct", attempt.get("is_correct"))
                    yield Reply(
                        item=item,
                        sample=0,
                        gold=gold.strip(),
                        response=text_of(attempt["solution"], "solution"),
                        model=model,
                        task="gsm8k",
                        question=text_of(row["question"], "question"),
                        verifier_score=fields.verifier_scores(attempt, verifier_column, 1)[0],
                        recorded=recorded,
                    )
