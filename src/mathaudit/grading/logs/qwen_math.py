"""The output of Qwen2.5-Math's evaluation scripts: a row an item, with a list of samples."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import FieldFault, Reply, text_of
from mathaudit.grading.logs.format import Format, Options, Part
from mathaudit.grading.logs.tables import UNNAMED_TASK
from mathaudit.io.columns import ABSENT

_COLUMNS = {"idx", "gt", "code"}
# SPLIT_PROMPT_COUNT_seedSEED_tTEMPERATURE_sSTART_eEND
_NAME = re.compile(r"[^_]+_(?P<prompt>.+)_-?\d+_seed\d+_(?P<temperature>t[\d.]+)_s\d+_e-?\d+")
_REWARDS = "pred_score"


def _replies(path: Path, options: Options) -> Iterator[Reply]:
    model, task = _names(path)
    for place, row in fields.whole_rows(path):
        with fields.faults_at(place, "a row of Qwen2.5-Math's evaluation"):
            if not isinstance(samples := row["code"], list) or not samples:
                raise FieldFault("'code' is not a list of replies")
            verifier = options.verifier_column or (_REWARDS if _REWARDS in row else None)
            scores = fields.verifier_scores(row, verifier, len(samples))
            verdicts = fields.one_each(row.get("score"), "score", len(samples))
            reasons = fields.one_each(row.get("finish_reason"), "finish_reason", len(samples))
            item, (gold, other_golds) = fields.item_number(row["idx"], "idx"), _golds(row)
            answers = fields.one_each(row.get("pred", [ABSENT] * len(samples)), "pred", len(samples))
            for sample, score, verdict, reason, answer in zip(
                samples, scores, verdicts, reasons, answers, strict=True
            ):
                reply = Reply(
                    item=item,
                    sample=0,
                    gold=gold,
                    other_golds=other_golds,
                    response=text_of(sample, "code"),
                    model=model,
                    task=task,
                    question=fields.first_text(row, fields.QUESTION_FIELDS),
                    subject=fields.first_text(row, fields.SUBJECT_FIELDS) or None,
                    cut_off=reason in fields.LIMIT_REASONS,
                    verifier_score=score,
                )
                yield fields.with_verdict(reply, "score", verdict, answer)


def _golds(row: dict[str, Any]) -> tuple[str, tuple[str, ...]]:
    """`gt` has been through a normaliser, which drops units and words, so the solution's box comes first."""
    solution = fields.first_text(row, ["gt_cot"])
    return fields.golds_of(solution if solution.count("\\boxed") == 1 else row["gt"], "gt")


def _names(path: Path) -> tuple[str, str]:
    """The model and the benchmark, from `MODEL/math_eval/BENCHMARK/`."""
    if not (settings := _settings(path)):
        return fields.stem_of(path), UNNAMED_TASK
    benchmark = path.parent.resolve()
    above = benchmark.parent
    model = above.parent.name if above.name == "math_eval" else above.name
    return f"{model} ({settings})" if _other_run(path) else model, benchmark.name


def _settings(path: Path) -> str | None:
    named = _NAME.fullmatch(fields.stem_of(path))
    return f"{named['prompt']} {named['temperature']}" if named else None


def _other_run(path: Path) -> list[Path]:
    """A file beside this one with another prompt or temperature, whose replies are not more samples."""
    if not (own := _settings(path)):
        return []
    return [other for other in sorted(path.parent.iterdir()) if _settings(other) not in (None, own)][:1]


def _part(path: Path) -> Part | None:
    """Other seeds are samples, and other stretches keep the benchmark's numbers."""
    return Part() if _settings(path) else None


FORMAT = Format(
    "Qwen2.5-Math",
    lambda path, columns: _COLUMNS.issubset(columns),
    _replies,
    _other_run,
    _part,
    side_files=("*_metrics.json",),
)
