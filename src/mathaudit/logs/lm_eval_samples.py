"""lm-eval's `--log_samples` files, which hold a row for each item and filter."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mathaudit.grading.reply import Reply
from mathaudit.grading.rules import full_name
from mathaudit.logs import fields
from mathaudit.logs.exported import refuse_probe, with_origin
from mathaudit.logs.fields import FieldFault, NothingToGrade, text_of
from mathaudit.logs.lm_eval_run import Run, run_of
from mathaudit.notices import notify

COLUMNS = {"doc_id", "resps"}
_GSM8K_FILTERS = ("strict-match", "flexible-extract")
STRICT_PATTERN = r"#### (\-?[0-9\.\,]+)"
FLEXIBLE_PATTERN = r"(-?[$0-9.,]{2,})|(-?[0-9]+)"
_RULE_OF_PATTERN = {STRICT_PATTERN: "strict", FLEXIBLE_PATTERN: "flexible"}


def lm_eval_replies(path: Path, verifier_column: str | None) -> Iterator[Reply]:
    """An item's rows lie far apart, so replies are held until the end. Prompts, most of a log, are not."""
    run = run_of(path)
    items: dict[int, list[Reply]] = {}
    verdicts: dict[int, dict[str, bool]] = {}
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
            _record(verdicts.setdefault(item, {}), row, _filter(row, run, rows_seen[item]), run)
            rows_seen[item] += 1
    if run.items and len(items) < run.items:
        notify(f"{path}: holds only {len(items):,} of the {run.items:,} items that its run scored")
    # A data-parallel run evens out its workers' loads by repeating a request, and logs the extra replies too.
    repeats = min(map(len, items.values()))
    for item in sorted(items):
        # With `repeats`, lm-eval scores the first reply.
        yield items[item][0]._replace(recorded=verdicts[item])
        yield from items[item][1:repeats]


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
    gold = fields.gold_of(
        solution if "\\boxed" in solution or "\\fbox" in solution else row["target"], "target"
    )
    question = fields.first_text(doc, [*fields.QUESTION_FIELDS, "Question", "Problem"])
    subject = fields.first_text(doc, fields.SUBJECT_FIELDS) or None
    scores = fields.verifier_scores(row, verifier_column, len(responses))
    return [
        Reply(item, 0, gold, response, run.model, run.task, question, subject, verifier_score=score)
        for response, score in zip(responses, scores, strict=True)
    ]


def _filter(row: dict[str, Any], run: Run, earlier_rows: int) -> str:
    """Before 0.4.7 a row does not name its filter, but an item's rows come in the task's order."""
    usual = _GSM8K_FILTERS if "gsm8k" in run.task or "####" in str(row.get("target")) else ()
    names = list(run.filters or usual)
    return str(row.get("filter") or (names[earlier_rows] if earlier_rows < len(names) else "none"))


def _record(verdicts: dict[str, bool], row: dict[str, Any], name: str, run: Run) -> None:
    if name.startswith("maj@"):  # A vote is no verdict on one reply.
        return
    rules = {
        "exact_match": _exact_match_rule(row, name, run),
        "math_verify": "math-verify",
        "mathaudit": "ours",
    }
    for metric, rule in rules.items():
        fields.record(verdicts, rule and full_name(rule), name, row.get(metric))


def _exact_match_rule(row: dict[str, Any], name: str, run: Run) -> str | None:
    if "exact_match_original" in row:  # The leaderboard's task, once it had moved to Math-Verify.
        return "math-verify"
    if run.task.startswith(("minerva_math", "leaderboard_math")):
        return "minerva"
    if "gsm" not in run.task and "####" not in str(row.get("target")):
        return None
    if pattern := run.filters.get(name):
        return _RULE_OF_PATTERN.get(pattern)
    if name == "strict-match" and "cot" not in run.task and "llama" not in run.task:
        return "strict"
    return "flexible" if name == "flexible-extract" else None
