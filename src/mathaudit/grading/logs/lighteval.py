"""lighteval's `details/MODEL/DATE/details_TASK_DATE.parquet`, nested as in 0.13 or flat as in 0.9."""

import random
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import FieldFault, NothingToGrade, Reply, text_of
from mathaudit.grading.logs.format import Format, Options, Part
from mathaudit.grading.logs.prompts import bare_question
from mathaudit.io.json_document import members

NESTED_COLUMNS = {"doc", "model_response", "metric"}
FLAT_COLUMNS = {"example", "predictions", "gold", "metrics"}
# The task is spelled `SUITE|TASK|SHOTS`, or in later releases `TASK|SHOTS`.
_NAME = re.compile(r"details_(?:[^|]+\|(?=.+\|))?(?P<task>.+?)(?:\|\d+)?_(?P<date>\d{4}-\d\d-\d\dT[\d.-]+)")
_GRADES = re.compile(r"match|(?:pass|avg|maj)@|^(?:q?em|acc|accuracy)\b")
_OF_FIRST_SAMPLE = re.compile(r":1_samples$|\bn=1\b")
_SHUFFLE_SEED = 42


class Run(NamedTuple):
    model: str
    task: str
    subject: str | None
    limit: int | None
    """The most tokens that a reply could have."""
    items: int
    """How many the benchmark has, or 0 if that is not known."""


class Detail(NamedTuple):
    """What both layouts say of an item."""

    item: int | None
    query: str
    golds: list[str]
    texts: list[str]
    tokens: list[list[int]]
    limit: int | None
    padded: bool
    metrics: dict[str, Any]


def _replies(path: Path, options: Options) -> Iterator[Reply]:
    """The rows are shuffled, so replies are held until the end."""
    run = _run(path)
    rows: list[tuple[int | None, list[Reply]]] = []
    padded = False
    for place, row in fields.whole_rows(path):
        with fields.faults_at(place, "a row of lighteval's details"):
            detail = _nested(row) if "doc" in row else _flat(row)
            if not detail.texts or not all(isinstance(text, str) for text in detail.texts):
                raise NothingToGrade(f"{place}: holds no generated text, as in a multiple-choice task")
            scores = fields.verifier_scores(row, options.verifier_column, len(detail.texts))
            rows.append((detail.item, list(_samples(detail, scores, run))))
            padded |= detail.padded
    # The flat layout has no ids, but its shuffle can be repeated.
    order = list(range(max(run.items, len(rows))))
    random.Random(_SHUFFLE_SEED).shuffle(order)
    numbered = [(order[at] if item is None else item, replies) for at, (item, replies) in enumerate(rows)]
    for item, replies in sorted(numbered, key=lambda pair: pair[0]):
        # In a padded batch, every reply is logged with as many tokens as the longest.
        yield from (reply._replace(item=item, cut_off=reply.cut_off and not padded) for reply in replies)


def _nested(row: dict[str, Any]) -> Detail:
    doc, response = row["doc"], row["model_response"]
    return Detail(
        item=fields.item_number(doc["id"], "id") if doc.get("id") else None,
        query=doc["query"],
        golds=_flattened(
            [doc["choices"][at] for at in _flattened([doc["gold_index"]])] if doc["choices"] else []
        ),
        texts=response["text"],
        tokens=response.get("output_tokens") or [],
        limit=doc.get("generation_size"),
        padded=bool(response.get("padded_tokens_count")),
        metrics=row["metric"],
    )


def _flat(row: dict[str, Any]) -> Detail:
    if isinstance(row["predictions"], str):
        raise FieldFault(
            "'predictions' holds text, not a list; the details of lighteval 0.9 and later are read"
        )
    # There is an entry for each request: a greedy one, a sampled one, or both.
    tokens = [one if one and isinstance(one[0], list) else [one] for one in row.get("cont_tokens") or []]
    return Detail(
        item=None,
        query=row["example"],
        golds=row["gold"],
        texts=_flattened(row["predictions"]),
        tokens=_flattened(tokens),
        limit=None,
        padded=any(row.get("padded") or []),
        metrics=row["metrics"],
    )


def _flattened(values: list[Any]) -> list[Any]:
    return [one for value in values for one in (value if isinstance(value, list) else [value])]


def _samples(detail: Detail, scores: list[float | None], run: Run) -> Iterator[Reply]:
    gold, other_golds = fields.golds_of(detail.golds, "gold")
    question = bare_question(text_of(detail.query, "query"))
    lengths = list(map(len, detail.tokens)) if len(detail.tokens) == len(detail.texts) else None
    for at, text in enumerate(detail.texts):
        yield Reply(
            item=0,
            sample=at,
            gold=gold,
            other_golds=other_golds,
            response=text_of(text, "text"),
            model=run.model,
            task=run.task,
            question=question,
            subject=run.subject,
            cut_off=lengths is not None and lengths[at] == (run.limit or detail.limit),
            verifier_score=scores[at],
            recorded={} if at else _recorded(detail),
        )


def _recorded(detail: Detail) -> dict[str, bool]:
    """The verdict on the first reply. A metric over several samples is no verdict on one."""
    for name, value in detail.metrics.items():
        is_verdict = _GRADES.search(name) and (len(detail.texts) == 1 or _OF_FIRST_SAMPLE.search(name))
        if is_verdict and (verdict := fields.verdict_of(value)) is not None:
            return {fields.RECORDED: verdict}
    return {}


def _run(path: Path) -> Run:
    task = _task(path)
    folders = _model_folders(path)
    model, limit, items = "/".join(folders[-2:]) or path.absolute().parent.name, None, 0
    # The results only add to the details, which are still read beside a damaged file.
    with suppress(BadInput, LookupError, TypeError, AttributeError, ValueError):
        for file in _results(path):
            results = dict(members(file))
            general = results["config_general"]
            generation = (general.get("model_config") or general).get("generation_parameters") or {}
            config: dict[str, Any] = next(
                (c for c in results["config_tasks"].values() if c["name"] == task), {}
            )
            limit = generation.get("max_new_tokens") or config.get("generation_size")
            items = int(config["original_num_docs"])
    return Run(model, task, task.partition(":")[2] or None, limit, items)


def _task(path: Path) -> str:
    named = _NAME.fullmatch(path.stem)
    return named["task"] if named else path.stem


def _model_folders(path: Path) -> tuple[str, ...]:
    """The folders between `details` and the date, which spell the model's name or its local path."""
    above = path.absolute().parent.parent.parts
    return above[len(above) - above[::-1].index("details") :] if "details" in above else ()


def _results(path: Path) -> list[Path]:
    if not (folders := _model_folders(path)):
        return []
    dated = path.absolute().parent
    results = dated.parents[len(folders) + 1].joinpath("results", *folders, f"results_{dated.name}.json")
    return [results] if results.is_file() else []


def _part(path: Path) -> Part | None:
    benchmark, _, subset = _task(path).partition(":")
    # Other suites, such as `agieval`, gather unrelated tasks under one name.
    is_math = "math" in benchmark or fields.MATH_SUBJECT.fullmatch(subset)
    is_subject = is_math and subset and not fields.is_language(subset)
    return Part(benchmark, subset) if is_subject else None


def _recognises(path: Path, columns: list[str]) -> bool:
    return NESTED_COLUMNS.issubset(columns) or FLAT_COLUMNS.issubset(columns)


FORMAT = Format("lighteval", _recognises, _replies, _results, _part, side_files=("results_*.json",))
