"""ZeroEval's result files: an array of items, each with its raw `output`."""

import re
from collections.abc import Iterator
from pathlib import Path

from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import Reply, text_of

COLUMNS = {"session_id", "output", "generator"}
_TASKS = {"gsm": "gsm8k"}


def zeroeval_replies(path: Path, verifier_column: str | None) -> Iterator[Reply]:
    numbering = fields.Numbering()
    for place, row in fields.whole_rows(path):
        with fields.faults_at(place, "a ZeroEval result"):
            name = text_of(row.get("id", row["session_id"]), "id")
            outputs = (row["output"] if isinstance(row["output"], list) else [row["output"]]) or [""]
            task = text_of(row.get("dataset"), "dataset") or path.resolve().parent.name
            scores = fields.verifier_scores(row, verifier_column, len(outputs))
            for output, score in zip(outputs, scores, strict=True):
                yield Reply(
                    item=numbering(name.rpartition("-#")[2]),
                    sample=0,
                    # Its GSM8K golds keep one `#` of the key's four.
                    gold=re.sub(r"^#+", "", text_of(row["answer"], "answer").strip()).strip(),
                    response=text_of(output, "output"),
                    model=text_of(row["generator"], "generator"),
                    task=_TASKS.get(task, task),
                    question=fields.first_text(row, fields.QUESTION_FIELDS),
                    subject=fields.first_text(row, fields.SUBJECT_FIELDS) or None,
                    verifier_score=score,
                    id=name,
                )
