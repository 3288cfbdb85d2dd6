"""The output of OpenAI's Batch API. It holds no gold, so it is joined to the benchmark by `custom_id`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import ORIGIN_FIELDS, FieldFault, NothingToGrade, Reply, shown, text_of
from mathaudit.grading.logs.format import Format, Options
from mathaudit.io.columns import column_advice
from mathaudit.io.rows import QuestionColumns, Row, read_rows
from mathaudit.io.terminal import notify

_GOLDS = ("gold", "answer", "expected_answer", "final_answer", "target", "solution")
_IDS = ("custom_id", "id", "unique_id", "problem_id", "question_id", "item", "idx", "index")
_QUESTIONS = QuestionColumns(usual=fields.QUESTION_FIELDS)
_LAST_NUMBER = re.compile(r"([0-9]{1,18})(?=[^0-9]*\Z)")
_PADDED_NUMBER = re.compile(r"\A0*([0-9]{1,18})(?:\.0+)?\Z")

_Join = dict[str, int]
"""The benchmark's row for each `custom_id`."""


class _Request(NamedTuple):
    id: str
    model: str
    choices: list[tuple[str, bool]]
    """Each reply, and whether it was cut off. Empty if the request failed."""
    scores: list[float | None]


def _recognises(path: Path, columns: list[str]) -> bool:
    return "custom_id" in columns and ("response" in columns or "error" in columns)


def _replies(path: Path, options: Options) -> Iterator[Reply]:
    """Requests come back in any order, so all are read before any is joined."""
    if not (against := options.against):
        raise NothingToGrade(f"{path}: is OpenAI Batch output, with no gold; add --against BENCHMARK_FILE")
    requests = list(_requests(path, options.verifier_column))
    if len(failed := [request.id for request in requests if not request.choices]) == len(requests):
        raise NothingToGrade(f"{path}: holds only requests that failed")
    golds = _GOLDS if options.gold_column == "gold" else (options.gold_column,)
    rows = _benchmark(against, golds, options.id_column)
    join = _join([request.id for request in requests], rows, options.id_column, path, against)
    if failed:
        notify(f"{path}: left out {len(failed):,} of {len(requests):,} requests, which failed")
    task = fields.stem_of(against)
    for request in sorted(requests, key=lambda request: join[request.id]):
        row = rows[join[request.id]]
        with fields.faults_at(row.place, "a benchmark's item"):
            column = next(name for name in golds if name in row.values)
            gold, others = fields.golds_of(row.values[column], column)
            subject = fields.first_text(row.values, fields.SUBJECT_FIELDS) or None
        item = Reply(
            row.index,
            0,
            gold,
            "",
            request.model,
            task,
            _QUESTIONS.text(row),
            subject,
            id=request.id,
            other_golds=others,
        )
        for (text, cut_off), score in zip(request.choices, request.scores, strict=True):
            reply = item._replace(response=text, cut_off=cut_off, verifier_score=score)
            yield fields.with_origin(reply, row.values)


def _requests(path: Path, verifier_column: str | None) -> Iterator[_Request]:
    for place, row in fields.whole_rows(path):
        with fields.faults_at(place, "a line of OpenAI Batch output"):
            if not (name := text_of(row["custom_id"], "custom_id").strip()):
                raise FieldFault("'custom_id' is empty")
            if row.get("error") or _failed(row["response"]):
                yield _Request(name, "", [], [])
                continue
            body = row["response"]["body"]
            choices = [_output(body)] if "output" in body else list(map(_choice, body["choices"]))
            model = text_of(body.get("model"), "model") or fields.stem_of(path)
            yield _Request(name, model, choices, fields.verifier_scores(row, verifier_column, len(choices)))


def _failed(response: dict[str, Any]) -> bool:
    return response.get("status_code", 200) != 200 or bool(response["body"].get("error"))


def _choice(choice: dict[str, Any]) -> tuple[str, bool]:
    """A reply of the chat completions or the completions endpoint."""
    text = fields.last_message([choice["message"]]) if "message" in choice else choice["text"]
    return text_of(text, "text"), choice.get("finish_reason") in fields.LIMIT_REASONS


def _output(body: dict[str, Any]) -> tuple[str, bool]:
    """The reply of the responses endpoint, without its reasoning and tool calls."""
    parts = [part for entry in body["output"] if entry["type"] == "message" for part in entry["content"]]
    text = "\n".join(text_of(part["text"], "text") for part in parts if part["type"] == "output_text")
    return text, (body.get("incomplete_details") or {}).get("reason") in fields.LIMIT_REASONS


def _benchmark(file: Path, golds: tuple[str, ...], id_column: str | None) -> list[Row]:
    optional = *_IDS, *_QUESTIONS.optional, *fields.SUBJECT_FIELDS, *ORIGIN_FIELDS
    with column_advice({"gold": "--gold-column"}):
        rows = list(read_rows(file, [golds, *([id_column] if id_column else [])], optional))
    for row in rows:
        if row.problem:
            raise BadInput(f"{row.place}: {row.problem}")
    return rows


def _join(ids: list[str], rows: list[Row], id_column: str | None, path: Path, against: Path) -> _Join:
    """The one join that fits every id: by a column that holds the ids, or else by the number in each."""
    columns = {f"the column {name!r}": _labels(rows, name) for name in ([id_column] if id_column else _IDS)}
    if id_column and not any(columns.values()):
        raise BadInput(f"{against}: {id_column!r} does not give each row an id of its own")
    joins = _fitting({name: _label(name) for name in ids}, columns)
    if not joins and (numbers := _numbers(ids)):
        for first in () if id_column else (0, 1):
            columns[f"the row counted from {first}"] = {str(row.index + first): row.index for row in rows}
        joins = _fitting(numbers, columns)
    advice = "Give each row its id or number in a column, and name that with --id-column"
    if not joins:
        known = {label for labels in columns.values() for label in labels}
        stray = next((name for name in ids if known.isdisjoint([name, *_numbers([name]).values()])), ids[0])
        raise BadInput(f"{path}: no id or row number of {against} fits the id {shown(stray)}. {advice}")
    (way, join), *others = joins.items()
    for other_way, other in others:
        if other != join:
            raise BadInput(f"{path}: its ids could mean {way} or {other_way} of {against}. {advice}")
    notify(f"{path}: joined to {len(join):,} of the {len(rows):,} items of {against} by {way}")
    return join


def _labels(rows: list[Row], column: str) -> dict[str, int]:
    """The row of each label in a column. Empty unless each row has a label of its own."""
    labels = {}
    for row in rows:
        if not isinstance(value := row.values.get(column), list | dict):
            labels[_label(text_of(value, column))] = row.index
    return labels if len(labels) == len(rows) and "" not in labels else {}


def _label(text: str) -> str:
    """An id, with one spelling for a whole number: 7 for `007` or `7.0`."""
    return _PADDED_NUMBER.sub(r"\1", text.strip())


def _fitting(labels: dict[str, str], ways: dict[str, dict[str, int]]) -> dict[str, _Join]:
    return {
        way: {name: rows[label] for name, label in labels.items()}
        for way, rows in ways.items()
        if rows.keys() >= set(labels.values())
    }


def _numbers(ids: list[str]) -> dict[str, str]:
    """The last number in each id. Empty unless the ids differ in nothing else."""
    found = {name: _LAST_NUMBER.search(name) for name in ids}
    if len({_LAST_NUMBER.sub("0", name) for name in ids}) > 1:
        return {}
    return {name: _label(number[1]) for name, number in found.items() if number}


FORMAT = Format("OpenAI Batch", _recognises, _replies)
