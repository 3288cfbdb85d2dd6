"""Published collections of replies: ZeroEval's results and GSM8K's example solutions."""

import re
from collections.abc import Iterator
from pathlib import Path

from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import FieldFault, Reply, text_of
from mathaudit.grading.logs.format import Format, Options

_ZEROEVAL_TASKS = {"gsm": "gsm8k"}


def _is_zeroeval(path: Path, columns: list[str]) -> bool:
    return {"session_id", "output", "generator"}.issubset(columns)


def zeroeval_replies(path: Path, options: Options) -> Iterator[Reply]:
    """A result file is an array of items, each with its raw `output`."""
    numbering = fields.Numbering()
    for place, row in fields.whole_rows(path):
        with fields.faults_at(place, "a ZeroEval result"):
            name = text_of(row.get("id", row["session_id"]), "id")
            outputs = (row["output"] if isinstance(row["output"], list) else [row["output"]]) or [""]
            task = text_of(row.get("dataset"), "dataset") or path.resolve().parent.name
            scores = fields.verifier_scores(row, options.verifier_column, len(outputs))
            for output, score in zip(outputs, scores, strict=True):
                yield Reply(
                    item=numbering(name.rpartition("-#")[2]),
                    sample=0,
                    # Its GSM8K golds keep one `#` of the key's four.
                    gold=re.sub(r"^#+", "", text_of(row["answer"], "answer").strip()).strip(),
                    response=text_of(output, "output"),
                    model=text_of(row["generator"], "generator"),
                    task=_ZEROEVAL_TASKS.get(task, task),
                    question=fields.first_text(row, fields.QUESTION_FIELDS),
                    subject=fields.first_text(row, fields.SUBJECT_FIELDS) or None,
                    verifier_score=score,
                    id=name,
                )


def _is_example(path: Path, columns: list[str]) -> bool:
    has_models = any(column.endswith(("_finetuning", "_verification")) for column in columns)
    return has_models and {"question", "ground_truth"}.issubset(columns)


def example_replies(path: Path, options: Options) -> Iterator[Reply]:
    """A row of `example_model_solutions.jsonl` holds several models' solutions to one item."""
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
                        verifier_score=fields.verifier_scores(attempt, options.verifier_column, 1)[0],
                        recorded=recorded,
                    )


ZEROEVAL = Format("ZeroEval", _is_zeroeval, zeroeval_replies)
EXAMPLES = Format("GSM8K's example solutions", _is_example, example_replies)
