"""EvalScope's output: `reviews/MODEL/BENCHMARK_SUBSET.jsonl`, and the same name under `predictions/`.

Before release 1.0 a review repeats its prediction. Since then, only the prediction says why the reply ended.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import NothingToGrade, Reply, last_message, text_of
from mathaudit.grading.logs.format import Format, Options, Part
from mathaudit.grading.logs.prompts import bare_question
from mathaudit.io.columns import ABSENT
from mathaudit.io.formats import is_pipe
from mathaudit.io.terminal import notify

_REVIEW, _PREDICTION = {"index", "sample_score"}, {"index", "model_output"}
_OLD = {"answer_id", "raw_input", "subset_name"}
_WHOLE_BENCHMARK = ("", "main", "default")
_SHOTS = "Here are some examples of how to solve similar problems:"
# What the math benchmarks' prompts put before the question.
_OPENING = re.compile(
    r"(?:.*\n)?Problem:\n|.*\nANSWER: [^\n]*\n\n|\s*Solve the following math problem[^\n]*\n\n", re.DOTALL
)


def _recognises(path: Path, columns: list[str]) -> bool:
    return any(names.issubset(columns) for names in (_REVIEW, _PREDICTION, _OLD))


def _replies(path: Path, options: Options) -> Iterator[Reply]:
    """Rows are written as they finish, and again by a resumed run, so the last of each index is kept."""
    task, subset = _benchmark_and_subset(path)
    model, predicted, cut_off = _predictions(path)
    model = model or (fields.stem_of(path) if is_pipe(path) else path.parent.resolve().name)
    reviewed: dict[int, list[Reply]] = {}
    for number, (place, row) in enumerate(fields.whole_rows(path)):
        if not reviewed and row.keys().isdisjoint(("sample_score", "reviewed")):
            raise NothingToGrade(f"{path}: holds EvalScope's predictions; the golds are in its reviews")
        with fields.faults_at(place, "an EvalScope review"):
            index = fields.item_number(row.get("index", number), "index")
            subject = None if subset in _WHOLE_BENCHMARK else subset
            blank = Reply(index, 0, "", "", model, task, subject=subject, cut_off=index in cut_off)
            replies = _old_replies(row, blank) if "reviewed" in row else [_reply(row, blank)]
            scores = fields.verifier_scores(row, options.verifier_column, len(replies))
            reviewed[index] = [r._replace(verifier_score=s) for r, s in zip(replies, scores, strict=True)]
    if unreviewed := len(predicted - reviewed.keys()):
        notify(f"{path}: left out {unreviewed:,} of {len(predicted):,} predictions, which have no review")
    for index in sorted(reviewed):
        yield from reviewed[index]


def _reply(row: dict[str, Any], blank: Reply) -> Reply:
    sample = row["sample_score"]
    score, about = sample["score"], sample.get("sample_metadata") or {}
    for name in sorted(score["value"], key=lambda name: name != score.get("main_score_name")):
        answer = score.get("extracted_prediction", ABSENT)
        blank = fields.with_verdict(blank, name, score["value"][name], answer)
    # With `repeats`, each sample has an index of its own, and the group is the item.
    group = sample.get("group_id")
    gold, other_golds = fields.golds_of(row["target"], "target")
    return blank._replace(
        item=blank.item if group is None else fields.item_number(group, "group_id"),
        gold=gold,
        other_golds=other_golds,
        response=text_of(score["prediction"], "prediction"),
        question=fields.first_text(about, fields.QUESTION_FIELDS) or _question(row),
        id=text_of(about.get("question_id"), "question_id") or None,
    )


def _question(row: dict[str, Any]) -> str:
    """The prompt without its shots and instructions. Empty if the shots' end cannot be found."""
    prompt = last_message(row.get("messages") or [], "user") or fields.first_text(row, ["input"])
    prompt = prompt.rpartition("**User**: \n")[2]
    if opening := _OPENING.match(prompt):
        prompt = prompt[opening.end() :]
    return "" if prompt.startswith(_SHOTS) else bare_question(prompt)


def _old_replies(row: dict[str, Any], blank: Reply) -> list[Reply]:
    item, replies = row["raw_input"], []
    for choice in row["choices"]:
        review = choice["review"]
        gold, other_golds = _old_golds(item, review["gold"])
        reply = blank._replace(
            gold=gold,
            other_golds=other_golds,
            response=last_message([choice["message"]]),
            model=text_of(row.get("model"), "model") or blank.model,
            question=fields.first_text(item, fields.QUESTION_FIELDS),
            cut_off=choice.get("finish_reason") in fields.LIMIT_REASONS,
            id=text_of(item.get("unique_id"), "unique_id") or None,
        )
        replies.append(fields.with_verdict(reply, "result", review["result"], review["pred"]))
    return replies


def _old_golds(item: dict[str, Any], normalised: object) -> tuple[str, tuple[str, ...]]:
    """The benchmark's own answer if it is there, since the review's has been through a normaliser."""
    solution = fields.first_text(item, ["solution"])
    boxed = solution if "\\boxed" in solution else None
    return fields.golds_of(fields.first_text(item, ["answer"]) or boxed or normalised, "gold")


def _predictions(path: Path) -> tuple[str, set[int], set[int]]:
    """The model, the indexes that it answered, and those at which it hit a limit."""
    model, limited = "", {}
    if predictions := _counterpart(path, "reviews", "predictions"):
        for place, row in fields.whole_rows(predictions):
            if "answer_id" in row:
                break
            with fields.faults_at(place, "an EvalScope prediction"):
                model = text_of(row.get("model"), "model")
                choices = (row["model_output"] or {}).get("choices") or [{}]
                reason = choices[0].get("stop_reason")
                limited[fields.item_number(row["index"], "index")] = reason in fields.LIMIT_REASONS
    return model, set(limited), {index for index, is_limited in limited.items() if is_limited}


def _counterpart(path: Path, own: str, other: str) -> Path | None:
    """The file of the same model and name in the run's `other` folder."""
    folder = path.parent.resolve()
    found = folder.parent.parent / other / folder.name / path.name
    return found if folder.parent.name == own and found.is_file() else None


def _report(path: Path) -> Path | None:
    """The report of a review's benchmark, `reports/MODEL/BENCHMARK.json`."""
    folder = path.parent.resolve()
    reports = (folder.parent.parent / "reports" / folder.name).glob("*.json")
    return max((r for r in reports if path.name.startswith(f"{r.stem}_")), key=lambda r: r.stem, default=None)


def _benchmark_and_subset(path: Path) -> tuple[str, str]:
    """Both may hold an underscore. Without a report to tell, the subset is taken to hold none."""
    stem = fields.stem_of(path)
    benchmark = report.stem if (report := _report(path)) else stem.rpartition("_")[0] or stem
    subset = stem[len(benchmark) + 1 :]
    return (stem, "") if fields.is_language(subset) else (benchmark, subset)


def _beside(path: Path) -> list[Path]:
    return list(filter(None, [_counterpart(path, "reviews", "predictions"), _report(path)]))


def _part(path: Path) -> Part | None:
    benchmark, subset = _benchmark_and_subset(path)
    return None if subset in _WHOLE_BENCHMARK else Part(benchmark, subset)


def _reviews(path: Path) -> Path:
    return _counterpart(path, "predictions", "reviews") or path


FORMAT = Format(
    "EvalScope",
    _recognises,
    _replies,
    _beside,
    _part,
    log_of=_reviews,
    side_files=("reports/*/*.json", "progress.json"),
)
