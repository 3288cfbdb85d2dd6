"""Where the points went, in words: the columns of `points` and `revised_points`, and sentences on them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from mathaudit.grading.recorded import run_called, score_name
from mathaudit.text.phrases import counted, listed, points_between, signed, span

Row = Mapping[str, Any]

GRADING_STEPS = {
    "not_extracted": "answer not extracted",
    "not_accepted": "equivalent form not accepted",
    "cause_unknown": "right answer refused, cause unknown",
    "wrongly_credited": "wrong answer credited",
    "not_confirmed": "credited, but we could not judge it",
    "unscored": "replies that the log did not score",
}
KEY_STEPS = {"items_dropped": "items dropped", "key_revised": "key revised"}
LOSSES = {
    "cut_off": "cut off",
    "empty": "empty reply",
    "no_answer": "text, but no answer",
    "wrong": "wrong",
    "not_judged": "unreadable gold or time-out",
}

_CLAUSES = {
    "not_extracted": "right answers that were not extracted",
    "not_accepted": "right answers in a form that was not accepted",
    "cause_unknown": "right answers refused for an unknown cause",
    "wrongly_credited": "wrong or missing answers that were credited",
    "not_confirmed": "replies that were credited and that we could not judge",
    "unscored": "replies that the log did not score",
    "cut_off": "replies that were cut off",
    "empty": "empty replies",
    "no_answer": "replies that give no answer",
    "wrong": "wrong answers",
    "not_judged": "replies that we could not judge",
}


def grouped(rows: Sequence[Row], *columns: str) -> dict[Any, list[Row]]:
    """Sorted rows, by their values in `columns`."""
    return {key: list(own) for key, own in groupby(rows, itemgetter(*columns))}


def run_name(row: Row) -> str:
    return run_called(row["model"], row["benchmark"])


def headline(rows: Sequence[Row]) -> str:
    """The recorded scores of one benchmark against ours, as a clause."""
    scored = [row for row in rows if row["scored"]]
    models = len({row["model"] for row in rows})
    if models == 1:
        records = (
            listed(f"{r['recorded']:.2f}%{score_name(r['score'])}" for r in scored) if scored else "no score"
        )
        return f"the log records {records}, and our grader gives {rows[0]['mathaudit']:.2f}%"
    if not scored:
        ours = [row["mathaudit"] for row in rows]
        scores = span(f"{min(ours):.2f}%", f"{max(ours):.2f}%")
        return f"no log records a score, and our grader gives the {models:,} models {scores}"
    recording = len({row["model"] for row in scored})
    whose = f"{models:,} models" if recording == models else f"{recording:,} of {models:,} models"
    shifts = [round(row["mathaudit"] - row["unscored"] - row["recorded"], 2) for row in scored]
    change = f"changes by {points_between(shifts)}" if any(shifts) else "leaves unchanged"
    scores = "a score" if len(scored) == recording else counted(len(scored), "score")
    return f"the logs of {whose} record {scores}, which our grader {change}"


def account(rows: Sequence[Row], revised: Row | None) -> Iterator[str]:
    """The sentences that follow the headline of one model, which has a row for each recorded score."""
    for row in rows:
        name = score_name(row["score"]) if len(rows) > 1 else ""
        if 0 < row["scored"] < row["replies"]:
            yield f"The log{name} has a verdict on only {row['scored']:,} of the {row['replies']:,} replies."
        if steps := _largest_first(row, GRADING_STEPS, signed):
            difference = signed(row["mathaudit"] - row["recorded"])
            yield f"The difference{name}, {difference} points, comes from {steps}."
    if revised:
        yield (
            f"On the revised key it scores {revised['revised']:.2f}%: {signed(revised['items_dropped'])} "
            f"points from dropping items, and {signed(revised['key_revised'])} from revising keys."
        )
    last = revised or rows[0]
    if losses := _largest_first(last, LOSSES, "{:.2f}".format):
        yield f"The other {sum(last[loss] for loss in LOSSES):.2f} points are lost to {losses}."


def _largest_first(row: Row, columns: Iterable[str], shown: Callable[[float], str]) -> str:
    found = sorted(filter(row.get, columns), key=lambda column: -abs(row[column]))
    if len(found) < 2:
        return "".join(_CLAUSES[column] for column in found)
    return listed(f"{_CLAUSES[column]} ({shown(row[column])})" for column in found)
