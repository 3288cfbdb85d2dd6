"""lm-eval's `--log_samples` files, which hold a row for each item and filter, and the results beside them."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.grading.endings import reached_limit
from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import (
    FieldFault,
    NothingToGrade,
    Reply,
    refuse_probe,
    stem_of,
    text_of,
    whole_rows,
    with_origin,
)
from mathaudit.grading.logs.format import Format, Part
from mathaudit.grading.rules import LEADERBOARD_MINERVA, MINERVA, MINERVA_RULES, REVISED_MINERVA, full_name
from mathaudit.io.formats import is_pipe
from mathaudit.io.terminal import notify
from mathaudit.text.latex import boxes_in

_NAME = re.compile(r"samples_(?P<task>.+?)(?:_(?P<date>\d{4}-\d\d-\d\dT[\d.:-]+))?")
# MATH is a task for each subject.
_SUBJECT = re.compile(rf"(?P<before>.*?math.*?)_(?P<subject>{fields.MATH_SUBJECT.pattern})(?P<after>_.+)?")
_MODEL_ARGUMENT = re.compile(r"\b(?:pretrained|model)=([^,]+)")

# The names that lm-eval takes for the limit on a reply's tokens, in its order of priority.
_LIMIT_NAMES = ("max_gen_toks", "max_new_tokens", "max_tokens", "max_completion_tokens")
_MODEL_LIMIT = re.compile(r"\bmax_gen_toks(?:=|': )([0-9]{1,9})")
_DEFAULT_LIMIT = 256

COLUMNS = {"doc_id", "resps"}
_GSM8K_FILTERS = ("strict-match", "flexible-extract")
STRICT_PATTERN = r"#### (\-?[0-9\.\,]+)"
FLEXIBLE_PATTERN = r"(-?[$0-9.,]{2,})|(-?[0-9]+)"
_RULE_OF_PATTERN = {STRICT_PATTERN: "strict", FLEXIBLE_PATTERN: "flexible"}
# Each family of MATH tasks: its later rule, and the task's version and lm-eval's release that brought it.
_MATH_CHANGES = {
    "minerva_math": (REVISED_MINERVA, (3, 1), (0, 4, 13)),
    "leaderboard_math": (LEADERBOARD_MINERVA, (2,), (0, 4, 7)),
}


@dataclass(frozen=True)
class Run:
    model: str
    task: str
    filters: dict[str, str | None]
    """Each filter's pattern, in the order in which they are logged. Empty without a results file."""
    items: int | None
    limit: int = _DEFAULT_LIMIT
    """The most tokens that the model writes where a request sets no limit."""
    math_rule: str | None = None
    """The form of Minerva's rule that the results' versions point to."""


def lm_eval_replies(path: Path, verifier_column: str | None) -> Iterator[Reply]:
    """The log's replies. An item's rows lie far apart, so the replies are kept in memory until the end."""
    run = run_of(path)
    items: dict[int, list[Reply]] = {}
    verdicts: dict[int, dict[str, bool]] = {}
    answers: dict[int, dict[str, str]] = {}
    rows_seen: Counter[int] = Counter()
    for place, row in fields.whole_rows(path):
        with fields.faults_at(place, "an lm-eval sample"):
            item = fields.item_number(row["doc_id"], "doc_id")
            doc = row.get("doc") or {}
            refuse_probe(path, doc)
            responses = _responses(row["resps"], place)
            if item not in items:
                replies = _replies(item, row, responses, verifier_column, run)
                items[item] = [with_origin(reply, doc) for reply in replies]
            elif responses != [reply.response for reply in items[item]]:
                raise FieldFault(
                    f"doc_id {item} comes again with another reply; keep each run in its own file"
                )
            key = _record(verdicts.setdefault(item, {}), row, _filter(row, run, rows_seen[item]), run)
            if key and (answer := _filtered(row, responses[0])) is not None:
                answers.setdefault(item, {})[key] = answer
            rows_seen[item] += 1
    if not run.math_rule and (assumed := MINERVA_RULES.keys() & set().union(*verdicts.values())):
        notify(
            f"{path}: its version of lm-eval is unknown, so its verdicts are checked against {min(assumed)}; "
            "keep the run's results file beside it"
        )
    if run.items and len(items) < run.items:
        notify(f"{path}: holds only {len(items):,} of the {run.items:,} items that its run scored")
    # A data-parallel run evens out its workers' loads by repeating a request, and logs the extra replies too.
    repeats = min(map(len, items.values()))
    for item in sorted(items):
        # With `repeats`, lm-eval scores the first reply.
        yield items[item][0]._replace(recorded=verdicts[item], recorded_answers=answers.get(item, {}))
        yield from items[item][1:repeats]


def run_of(path: Path) -> Run:
    stem = stem_of(path)
    named = _NAME.fullmatch(stem)
    date = named and named["date"]
    task = named["task"] if named else stem
    model, filters, items, limit, math_rule = "", {}, None, _DEFAULT_LIMIT, None
    # The results only add names, so samples are still read beside a damaged file.
    with suppress(BadInput, LookupError, TypeError, AttributeError):
        if not is_pipe(path) and (results := _results(path.parent, date)):
            model = _model(results)
            if given := _MODEL_LIMIT.search(str(results.get("config", {}).get("model_args"))):
                limit = int(given[1])
            configs = results["configs"]
            if not named:  # Up to 0.4.2 the file was named MODEL-ARGUMENTS_TASK.
                task = max((name for name in configs if stem.endswith(f"_{name}")), key=len, default=task)
            math_rule = _math_rule(task, results)
            items = results.get("n-samples", {}).get(task, {}).get("effective")
            filters = {f["name"]: f["filter"][0].get("regex_pattern") for f in configs[task]["filter_list"]}
    folder = stem if is_pipe(path) else path.absolute().parent.name.replace("__", "/")
    return Run(model or folder, task, filters, items if isinstance(items, int) else None, limit, math_rule)


def _math_rule(task: str, results: dict[str, Any]) -> str | None:
    """The task's own version comes first, since a checkout between two releases bears either's number."""
    for family, (later, task_version, release) in _MATH_CHANGES.items():
        if task.startswith(family):
            if logged := fields.release_of((results.get("versions") or {}).get(task)):
                return later if logged >= task_version else MINERVA
            if logged := fields.release_of(results.get("lm_eval_version")):
                return later if logged >= release else MINERVA
    return None


def _results(folder: Path, date: str | None) -> dict[str, Any] | None:
    return next((next(whole_rows(file))[1] for file in _results_file(folder, date)), None)


def _results_file(folder: Path, date: str | None) -> list[Path]:
    found = list(folder.glob(f"*_{date}.json" if date else "results*.json"))
    found = [path for path in found if not path.name.startswith("samples_")]
    return found if len(found) == 1 else []


def _beside(path: Path) -> list[Path]:
    named = _NAME.fullmatch(stem_of(path))
    return _results_file(path.parent, named["date"] if named else None)


def _part(path: Path) -> Part | None:
    named = _NAME.fullmatch(stem_of(path))
    if not (task := _SUBJECT.fullmatch(named["task"] if named else run_of(path).task)):
        return None
    return Part(task["before"] + (task["after"] or ""), task["subject"], date=(named and named["date"]) or "")


def _model(results: dict[str, Any]) -> str:
    given = _MODEL_ARGUMENT.search(str(results.get("config", {}).get("model_args")))
    name = str(results.get("model_name") or (given[1] if given else ""))
    # Of a local path, the last two parts tell models and their checkpoints apart.
    return "/".join(PurePosixPath(name).parts[1:][-2:]) if name.startswith("/") else name


def _responses(requests: object, place: str) -> list[str]:
    if not isinstance(requests, list) or not requests:
        raise FieldFault("'resps' is not a list of replies")
    responses = requests[0] if isinstance(requests[0], list) else requests
    if not all(isinstance(text, str | None) for text in responses):
        raise NothingToGrade(f"{place}: 'resps' holds no generated text, as in a multiple-choice task")
    return [text_of(text, "resps") for text in responses] or [""]


def _replies(
    item: int, row: dict[str, Any], responses: list[str], verifier_column: str | None, run: Run
) -> list[Reply]:
    doc = row.get("doc") or {}
    # The MATH tasks' target has been through Minerva's normaliser, which can change its meaning.
    solution = fields.first_text(doc, ["solution"])
    is_boxed = "\\boxed" in solution or "\\fbox" in solution
    gold, other_golds = fields.golds_of(solution if is_boxed else _target(row["target"], doc), "target")
    question = fields.first_text(doc, [*fields.QUESTION_FIELDS, "Question", "Problem"])
    subject = fields.first_text(doc, fields.SUBJECT_FIELDS) or None
    scores = fields.verifier_scores(row, verifier_column, len(responses))
    limit = _limit(row.get("arguments"), run)
    reply = Reply(item, 0, gold, "", run.model, run.task, question, subject, other_golds=other_golds)
    # Of an answer in several boxes, Minerva's rule keeps only the last.
    if _is_minerva(run) and (boxes := boxes_in(solution)) and boxes[-1].content != gold:
        reply = reply._replace(recorded_golds=dict.fromkeys(MINERVA_RULES, boxes[-1].content))
    return [
        reply._replace(response=response, cut_off=reached_limit(response, limit), verifier_score=score)
        for response, score in zip(responses, scores, strict=True)
    ]


def _target(logged: object, doc: dict[str, Any]) -> object:
    """lm-eval prints a list of targets as Python does. The item still holds the list."""
    return next((value for value in doc.values() if isinstance(value, list) and str(value) == logged), logged)


def _limit(arguments: object, run: Run) -> int | None:
    """The most tokens that the request allowed, if the row holds its settings. Older logs list them."""
    match arguments:
        case {"gen_args_0": {"arg_1": dict(settings)}} | [[_, dict(settings)], *_]:
            limit = next((settings[name] for name in _LIMIT_NAMES if settings.get(name)), run.limit)
            return int(limit) if str(limit).isdecimal() else None
    return None


def _filter(row: dict[str, Any], run: Run, earlier_rows: int) -> str:
    """Before 0.4.7 a row does not name its filter, but an item's rows come in the task's order."""
    usual = _GSM8K_FILTERS if "gsm8k" in run.task or "####" in str(row.get("target")) else ()
    names = list(run.filters or usual)
    return str(row.get("filter") or (names[earlier_rows] if earlier_rows < len(names) else "none"))


def _record(verdicts: dict[str, bool], row: dict[str, Any], name: str, run: Run) -> str | None:
    """Add the row's verdicts, and return the key of the one on its filtered reply."""
    if name.startswith("maj@"):  # A vote is no verdict on one reply.
        return None
    rules = {
        "exact_match": _exact_match_rule(row, name, run),
        "math_verify": "math-verify",
        "mathaudit": "ours",
    }
    keys = {
        metric: fields.record(verdicts, rule and full_name(rule), name, row.get(metric))
        for metric, rule in rules.items()
    }
    return keys["exact_match"]


def _filtered(row: dict[str, Any], response: str) -> str | None:
    """What the filter extracted. None if it passed the whole reply on, for the metric to search."""
    match row.get("filtered_resps"):
        case [str(answer)] if answer.strip() != response.strip():
            return "" if answer == "[invalid]" else answer
    return None


def _is_minerva(run: Run) -> bool:
    return run.task.startswith(tuple(_MATH_CHANGES))


def _exact_match_rule(row: dict[str, Any], name: str, run: Run) -> str | None:
    if "exact_match_original" in row:  # The leaderboard's task, once it had moved to Math-Verify.
        return "math-verify"
    if _is_minerva(run):
        # A row without Math-Verify's verdict is older than the revised rule.
        return run.math_rule or (REVISED_MINERVA if "math_verify" in row else MINERVA)
    if "gsm" not in run.task and "####" not in str(row.get("target")):
        return None
    if pattern := run.filters.get(name):
        return _RULE_OF_PATTERN.get(pattern)
    if name == "strict-match" and "cot" not in run.task and "llama" not in run.task:
        return "strict"
    return "flexible" if name == "flexible-extract" else None


FORMAT = Format(
    "lm-eval",
    lambda path, columns: COLUMNS.issubset(columns),
    lambda path, options: lm_eval_replies(path, options.verifier_column),
    _beside,
    _part,
    side_files=("results.json", "*_????-??-??T*.json"),
)
