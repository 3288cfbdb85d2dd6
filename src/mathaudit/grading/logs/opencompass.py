"""OpenCompass's `predictions/MODEL/DATASET[_SHARD].json`, and its verdicts in `results/`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeGuard

from mathaudit.errors import BadInput
from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import FieldFault, NothingToGrade, Reply, stem_of, text_of
from mathaudit.grading.logs.format import Format, Options
from mathaudit.grading.logs.prompts import bare_question
from mathaudit.io.json_document import entries, members

# Four digits are a year, as in `aime_2024`.
_SHARD = re.compile(r"(?P<dataset>.+)_(?P<number>0|[1-9][0-9]{0,2})")
_VERDICT_FIELDS = ("correct", "is_correct", "cascade_correct")


def _recognises(path: Path, columns: list[str]) -> bool:
    if _predictions(path):
        return True
    if "0" not in columns or ".json" not in path.suffixes:
        return False
    _, record = next(members(path))
    return isinstance(record, dict) and "prediction" in record


def _replies(path: Path, options: Options) -> Iterator[Reply]:
    """The first shard stands for them all, since a dataset's repeated passes run across its shards."""
    task, shards = _dataset(path)
    model = path.absolute().parent.name
    replies = [reply for shard in shards for reply in _shard_replies(shard, model, task, options)]
    if not any(reply.gold for reply in replies):
        raise NothingToGrade(f"{path}: has no golds")
    results = _results(path, task)
    verdicts = _verdicts(results, len(replies)) if results else []
    items = len(verdicts) or _period([(reply.question, reply.gold) for reply in replies])
    for at, reply in enumerate(replies):
        sample, item = divmod(at, items)
        recorded: dict[str, bool] = {}
        verdict, answer = verdicts[item][sample] if verdicts else (None, None)
        answers = {}
        if (key := fields.record(recorded, None, "correct", verdict)) and _is_answer(answer, reply):
            answers[key] = "" if answer == "NULL" else answer
        yield reply._replace(item=item, recorded=recorded, recorded_answers=answers)


def _is_answer(extracted: Any, reply: Reply) -> TypeGuard[str]:
    """Some evaluators log the whole reply, or Python's text for a list of parsed values."""
    return isinstance(extracted, str) and extracted != reply.response and not extracted.endswith(("']", "[]"))


def _dataset(path: Path) -> tuple[str, list[Path]]:
    """The dataset's name and its files, in order."""
    stem = stem_of(path)
    # A dataset's own name may end in a number, as `math_500` does.
    if not (named := _SHARD.fullmatch(stem)) or _results(path, stem):
        return stem, [path]
    dataset, ending = named["dataset"], path.name.removeprefix(stem)
    found = (_SHARD.fullmatch(file.name.removesuffix(ending)) for file in path.parent.glob(f"*{ending}"))
    numbers = {int(shard["number"]) for shard in found if shard and shard["dataset"] == dataset}
    if 0 not in numbers and not _results(path, dataset):
        return stem, [path]
    shards = [path.with_name(f"{dataset}_{number}{ending}") for number in range(max(numbers) + 1)]
    if missing := next((shard for shard in shards if not shard.exists()), None):
        raise BadInput(f"{path}: is one of several shards, and {missing.name} is missing")
    return dataset, shards


def _shard_replies(path: Path, model: str, task: str, options: Options) -> Iterator[Reply]:
    replies = {}
    for key, record in members(path):
        with fields.faults_at(f"{path}, record {fields.shown(key)}", "an OpenCompass prediction"):
            response, reason = record["prediction"], None
            if isinstance(response, dict):
                response, reason = response.get("prediction", ""), response["rollout"]["finish_reason"]
            gold, other_golds = fields.golds_of(record.get("gold"), "gold")
            replies[int(key)] = Reply(
                item=0,
                sample=0,
                gold=gold,
                other_golds=other_golds,
                response=text_of(response, "prediction"),
                model=model,
                task=task,
                question=bare_question(_asked(record["origin_prompt"])),
                cut_off=reason in fields.LIMIT_REASONS,
                verifier_score=fields.verifier_scores(record, options.verifier_column, 1)[0],
            )
    for number in range(len(replies)):
        if number not in replies:
            raise BadInput(f"{path}: record '{number}' is missing")
        yield replies[number]


def _asked(prompt: Any) -> str:
    if isinstance(prompt, list):
        turn = [turn for turn in prompt if turn["role"] in ("HUMAN", "user")][-1]
        prompt = turn["prompt"] if "prompt" in turn else fields.last_message([turn], "user")
    return text_of(prompt, "origin_prompt")


def _predictions(path: Path) -> Path | None:
    """If `path` holds results, the predictions that they score, whole or as the first shard."""
    folder, stem = path.absolute().parent, stem_of(path)
    names = path.name, f"{stem}_0{path.name.removeprefix(stem)}"
    files = (folder.parent.parent / "predictions" / folder.name / name for name in names)
    return next(filter(Path.is_file, files), None) if folder.parent.name == "results" else None


def _results(path: Path, dataset: str) -> Path | None:
    folder = path.absolute().parent
    results = (
        folder.parent.parent / "results" / folder.name / (dataset + path.name.removeprefix(stem_of(path)))
    )
    return results if folder.parent.name == "predictions" and results.is_file() else None


def _verdicts(results: Path, replies: int) -> list[list[tuple[Any, Any]]]:
    """For each item, each sample's verdict and extracted answer. Empty if the results hold no verdicts."""
    verdicts: list[list[tuple[Any, Any]]] = []
    # Keyed details also hold the kind of task, as text.
    for detail in (detail for detail in entries(results, "details") if detail not in ("GEN", "PPL")):
        with fields.faults_at(f"{results}, detail {len(verdicts) + 1}", "an OpenCompass result"):
            value = next((detail.get(name) for name in _VERDICT_FIELDS if name in detail), None)
            values = value if isinstance(value, list) else [value]
            # Beside a model judge's `ref`, `pred` is the judge's own grade.
            answers = detail.get("pred") if "answer" in detail else None
            if not isinstance(answers, list) or len(answers) != len(values):
                answers = [answers] * len(values)
            verdicts.append(list(zip(values, answers, strict=True)))
            if len(verdicts[-1]) != len(verdicts[0]):
                raise FieldFault("has another number of verdicts than the first")
    if all(verdict is None for samples in verdicts for verdict, _ in samples):
        return []
    if (count := sum(map(len, verdicts))) != replies:
        raise BadInput(f"{results}: holds {count:,} verdicts, but its predictions hold {replies:,} replies")
    return verdicts


def _period(asked: list[tuple[str, str]]) -> int:
    """How many items there are, since a dataset that is sampled several times is repeated whole."""
    sizes = (size for size in range(1, len(asked) + 1) if len(asked) % size == 0)
    return next(size for size in sizes if asked[size:] == asked[:-size])


def _first_shard(path: Path) -> Path:
    return _predictions(path) or _dataset(path)[1][0]


def _beside(path: Path) -> list[Path]:
    task, shards = _dataset(first := _first_shard(path))
    return [file for file in (*shards, _results(first, task)) if file and not file.samefile(path)]


FORMAT = Format(
    "OpenCompass",
    _recognises,
    _replies,
    _beside,
    log_of=_first_shard,
    side_files=("results/*/*.json", "summary/*"),
)
