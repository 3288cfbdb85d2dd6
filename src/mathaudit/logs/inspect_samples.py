"""The replies in an Inspect log, read without Inspect."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mathaudit.grading.harness_rules import HARNESS_RULES
from mathaudit.grading.reply import Reply
from mathaudit.grading.rules import OURS
from mathaudit.logs import fields
from mathaudit.logs.exported import refuse_probe, with_origin
from mathaudit.logs.fields import NothingToGrade, text_of
from mathaudit.logs.messages import last_said
from mathaudit.notices import notify

_LIMIT_REASONS = ("max_tokens", "model_length", "length")


def inspect_replies(
    path: Path, log: Iterator[dict[str, Any]], verifier_column: str | None
) -> Iterator[Reply]:
    """`log` is the header, then the samples. Those come sorted by id, so replies are held until the end."""
    yield from sorted(_replies(path, log, verifier_column), key=lambda reply: (reply.item, reply.sample))


def _replies(path: Path, log: Iterator[dict[str, Any]], verifier_column: str | None) -> Iterator[Reply]:
    header = next(log)
    with fields.faults_at(str(path), "an Inspect log"):
        spec = header["eval"]
        model = text_of(spec["model"], "model")
        task = text_of(spec["task"], "task").rpartition("/")[2]
        rules = _rules(header)
        ids = spec.get("dataset", {}).get("sample_ids") or ()
        places = {text_of(name, "id"): at for at, name in enumerate(ids)}
    number = failed = 0
    for number, sample in enumerate(log, 1):
        with fields.faults_at(f"{path}, sample {number}", "an Inspect sample"):
            name = text_of(sample["id"], "id")
            item = places.setdefault(name, len(places))
            metadata = sample.get("metadata") or {}
            refuse_probe(path, metadata)
            if sample.get("error") and not sample.get("scores"):
                failed += 1
                continue
            # An exported task's input holds the shots too.
            asked = ("original_id" in metadata and metadata.get("question")) or sample["input"]
            recorded: dict[str, bool] = {}
            for scorer, score in (sample.get("scores") or {}).items():
                fields.record(recorded, rules.get(scorer), scorer, score.get("value"))
            reply = Reply(
                item=item,
                sample=int(sample.get("epoch", 1)) - 1,
                gold=fields.gold_of(sample["target"], "target"),
                response=completion_of(sample),
                model=model,
                task=task,
                question=_resolved(last_said(asked, "user") if isinstance(asked, list) else asked, sample),
                subject=fields.first_text(metadata, fields.SUBJECT_FIELDS) or None,
                cut_off=first_choice(sample).get("stop_reason") in _LIMIT_REASONS,
                verifier_score=fields.verifier_scores(sample, verifier_column, 1)[0],
                recorded=recorded,
                id=name,
            )
            yield with_origin(reply, metadata)
    if not number:
        raise NothingToGrade(f"{path}: is an Inspect log with no samples; was it run with --no-log-samples?")
    if failed == number:
        raise NothingToGrade(f"{path}: every sample ended in an error")
    if failed:
        notify(f"{path}: samples that ended in an error are left out, as in Inspect's score: {failed:,}")
    if (status := header.get("status", "started")) != "success":
        notify(f"{path}: the run did not finish (its status is {fields.shown(status)})")


def first_choice(sample: dict[str, Any]) -> dict[str, Any]:
    choices: list[dict[str, Any]] = (sample.get("output") or {}).get("choices") or [{}]
    return choices[0]


def completion_of(sample: dict[str, Any]) -> str:
    completion = (sample.get("output") or {}).get("completion")
    return _resolved(completion or last_said([first_choice(sample).get("message", {})]), sample)


def _resolved(text: str, sample: dict[str, Any]) -> str:
    """Inspect stores a long text once, and refers to it."""
    if reference := re.fullmatch(r"(?:attachment|tc)://(\w+)", text):
        text = (sample.get("attachments") or sample["transcript"]["content"])[reference[1]]
    return text_of(text, "content")


def _rules(header: dict[str, Any]) -> dict[str, str]:
    """The rule that should reproduce each scorer that has one."""
    spec = header["eval"]
    scorers = spec.get("scorers") or (header.get("results") or {}).get("scores") or ()
    options = next((s.get("options") or s.get("params") or {} for s in scorers if s["name"] == "match"), {})
    rules = {"mathaudit_scorer": OURS}
    if options.get("numeric") and options.get("location", "end") == "end":
        release = _release(spec.get("packages", {}).get("inspect_ai", ""))
        known = [name for name in HARNESS_RULES if name.startswith("inspect-")]
        rules["match"] = next((name for name in known if release and _release(name) >= release), known[-1])
    return rules


def _release(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d{1,9}", text)[:3]))
