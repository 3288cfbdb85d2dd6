"""verl's validation and rollout dumps, a file for each training step. Each step is a model of its own."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import NothingToGrade, Reply, stem_of, text_of
from mathaudit.grading.logs.format import Format, Options
from mathaudit.grading.logs.prompts import bare_question
from mathaudit.io.formats import ending_of, is_pipe
from mathaudit.io.terminal import notify

COLUMNS = {"input", "output", "score", "step"}
_KIND = "a row of a verl dump"


def _replies(path: Path, options: Options) -> Iterator[Reply]:
    """Whether rewards are verdicts shows only in all of them, so replies are held until the end."""
    items = _numbering(path)[0]
    folder = path.absolute().parent
    task = "verl" if is_pipe(path) else folder.name
    replies: list[Reply] = []
    rewards = []
    for place, row in fields.whole_rows(path):
        with fields.faults_at(place, _KIND):
            if not replies and "gts" not in row:
                raise NothingToGrade(f"{path}: has no golds, which later releases of verl write as 'gts'")
            rewards.append(row.get("acc", row["score"]))
            gold, other_golds = fields.golds_of(row["gts"], "gts")
            reply = Reply(
                item=items.setdefault(_identity(row), len(items)),
                sample=0,
                gold=gold,
                other_golds=other_golds,
                response=text_of(row["output"], "output"),
                model=f"step {text_of(row['step'], 'step')}",
                task=task,
                question=bare_question(text_of(row["input"], "input")),
                verifier_score=fields.verifier_scores(row, options.verifier_column, 1)[0],
                recorded_answers=_answers(row.get("pred")),
            )
            replies.append(reply)
    if not any(all(reward in (1, failed) for reward in rewards) for failed in (0, -1)):
        notify(f"{path}: its rewards are not all pass or fail, so they are not taken as verdicts")
        yield from (reply._replace(recorded_answers={}) for reply in replies)
        return
    for reply, reward in zip(replies, rewards, strict=True):
        yield reply._replace(recorded={fields.RECORDED: reward == 1})


def _answers(extracted: object) -> dict[str, str]:
    return {fields.RECORDED: extracted.removeprefix("[INVALID]")} if isinstance(extracted, str) else {}


def _numbering(path: Path) -> tuple[dict[bytes, int], list[Path]]:
    """Item numbers in the order in which the steps first ask each question, and the other steps read.

    So a step has the same numbers whether it is read alone or with its folder.
    """
    items: dict[bytes, int] = {}
    read: list[Path] = []
    for step in _steps_up_to(path):
        if all(identity in items for identity in _identities(path, path.stat().st_mtime_ns)):
            break
        read.append(step)
        for identity in _identities(step, step.stat().st_mtime_ns):
            items.setdefault(identity, len(items))
    return items, [step for step in read if step != path]


def _steps_up_to(path: Path) -> list[Path]:
    if not stem_of(path).isdecimal() or is_pipe(path):
        return []
    steps = {
        int(stem_of(file)): file
        for file in sorted(path.parent.iterdir())
        if stem_of(file).isdecimal() and ending_of(file) == ".jsonl" and file.stat().st_size
    }
    return [steps[step] for step in sorted(steps) if step < int(stem_of(path))] + [path]


@lru_cache(maxsize=4096)
def _identities(path: Path, modified: int) -> tuple[bytes, ...]:
    """Cached, since every later step asks again. `modified` keeps the cache from going stale."""
    found = {}
    for place, row in fields.whole_rows(path):
        with fields.faults_at(place, _KIND):
            found[_identity(row)] = True
    # The trainer that logs a `uid` orders its rows by that, which is random.
    return tuple(sorted(found) if "uid" in row else found)


def _identity(row: dict[str, Any]) -> bytes:
    return hashlib.sha256(f"{text_of(row['input'], 'input')}\n{row.get('gts')!a}".encode()).digest()


FORMAT = Format(
    "verl", lambda path, columns: COLUMNS.issubset(columns), _replies, lambda path: _numbering(path)[1]
)
