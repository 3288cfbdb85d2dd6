"""The Parquet data of a re-grading."""

from mathaudit.io.store import Schema

_REPLY = {"benchmark": "string", "model": "string", "item": "int64", "sample": "int64"}

# `question` is a digest. `vote` and, for a wrong reply, `wrong_steps` are null in a log of single samples.
REPLIES = Schema(
    2,
    {
        **_REPLY,
        "family": "string",
        "subject": "string",
        "question": "string",
        "gold": "string",
        "correct": "bool",
        "outcome": "string",
        "extracted": "string",
        "vote": "string",
        "verifier_score": "double",
        "wrong_steps": "int32",
        "empty": "bool",
    },
)
# `cause` is null unless the rule's verdict differs from ours.
GRADES = Schema(
    1,
    {
        **_REPLY,
        "rule": "string",
        "correct": "bool",
        "outcome": "string",
        "extracted": "string",
        "recorded": "bool",
        "cause": "string",
    },
)
# A row for each verdict that a log records. `step` says why it is not ours, and is null if it is.
RECORDED = Schema(1, {**_REPLY, "score": "string", "correct": "bool", "step": "string"})
# A sample of the replies that flip, with a row for each rule and each recorded score (`reader`). `cause` is
# as in the grades, or a recorded verdict's `step`. Offsets count characters of `text`, or are null.
QUOTES = Schema(
    1,
    {
        **_REPLY,
        "text": "string",
        "reader": "string",
        "is_recorded": "bool",
        "correct": "bool",
        "outcome": "string",
        "extracted": "string",
        "cause": "string",
        "start_offset": "int32",
        "end_offset": "int32",
    },
)
# The text behind each digest `question`: of a job's first items, and of all that are quoted.
QUESTIONS = Schema(
    1, {"benchmark": "string", "item": "int64", "question": "string", "gold": "string", "text": "string"}
)
RELABELLED = Schema(1, {**_REPLY, "joined_on": "string", "label": "string", "correct_on_label": "bool"})
PUBLISHED = Schema(1, {"benchmark": "string", "model": "string", "percent": "double"})

SCHEMAS = {
    "replies": REPLIES,
    "grades": GRADES,
    "recorded": RECORDED,
    "quotes": QUOTES,
    "questions": QUESTIONS,
    "relabelled": RELABELLED,
    "published": PUBLISHED,
}
