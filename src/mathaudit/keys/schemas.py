"""The Parquet files of the key audit. Offsets count characters of an item's solution."""

from mathaudit.io.store import Schema
from mathaudit.provenance.pairing import DIGESTS

_ITEM = {"split": "string", "item": "int64"}
_STEP = {**_ITEM, "step": "int32"}
_OFFSETS = {"start_offset": "int32", "end_offset": "int32"}
_SPAN = {"kind": "string", **_OFFSETS}
# `shown` is the exact value as its step writes numbers, such as $18.50. The rest explain a wrong step.
_FOR_PEOPLE = dict.fromkeys(["as_read", "fault", "shown"], "string")

ITEMS = Schema(1, {**_ITEM, "question": "string", "solution": "string"})
KEY_PARTS = Schema(
    1,
    {
        **_ITEM,
        "gold": "string",
        "options": "string",
        "is_equation": "bool",
        "digest": "string",
        "answer": "string",
    },
)
ITEM_REMARKS = Schema(
    1, {**_ITEM, "kind": "string", "is_fault": "bool", "same_question_as": "int64", "reason": "string"}
)
EQUATIONS = Schema(1, {**_STEP, **_SPAN, "left_side": "string", "right_side": "string"})
STEPS = Schema(
    3, {**_STEP, **_SPAN, **dict.fromkeys(["text", "verdict", "exact", "witness"], "string"), **_FOR_PEOPLE}
)
CLASSES = Schema(
    1, {**_ITEM, "class": "string", "answer": "string", "answer_form": "string", "answer_held": "bool"}
)
WITNESSES = Schema(1, {**_STEP, "witness": "string", "confirmed": "bool"})
FINDINGS = Schema(
    2,
    {
        **_STEP,
        **dict.fromkeys(["kind", "printed", "expected", "corrected_answer", "reason"], "string"),
        **dict.fromkeys(["shown_printed", "shown_expected", "shown_answer"], "string"),
    },
)
CORRECTIONS = Schema(
    2,
    {
        **_STEP,
        **dict.fromkeys(["kind", "printed", "suggested", "corrected_answer", "reason"], "string"),
        **_OFFSETS,
    },
)
SIGNALS = Schema(1, {**_STEP, "kind": "string", "weight": "int32", "reason": "string"})
# `effect` is the one source of whether a faulty key's answer stands.
STANDINGS = Schema(
    3, {**_ITEM, "steps": "int32", "faulty": "bool", "safe": "bool", "checked": "string", "effect": "string"}
)
LABELS = Schema(1, {**_ITEM, "label": "string", "label_row": "int64", "label_answer": "string"})
SHOTS = Schema(1, {"harness": "string", **_ITEM, "shown_to": "int64"})
PROBES = Schema(
    1,
    {
        "probe": "int32",
        "key_form": "string",
        "key": "string",
        "reply_form": "string",
        "reply": "string",
        "same_value": "bool",
        "rule": "string",
        "extracted": "string",
        "accepted": "bool",
    },
)
SUSPECTS = Schema(
    1,
    {
        "benchmark": "string",
        "rank": "int32",
        "item": "int64",
        "split": "string",
        "key_item": "int64",
        "score": "double",
        **dict.fromkeys(["kind", "gold", "rival", "reason", "question", "reply_model", "reply"], "string"),
        **dict.fromkeys(["key_models", "rival_models"], "string"),
    },
)
# `warning` says why a benchmark's models can accuse no key, if so.
VOTERS = Schema(
    1,
    {
        "benchmark": "string",
        "items": "int64",
        "warning": "string",
        "model": "string",
        "accuracy": "double",
        "votes": "double",
    },
)

SCHEMAS = {
    "suspects": SUSPECTS,
    "voters": VOTERS,
    "items": ITEMS,
    "key_parts": KEY_PARTS,
    "item_remarks": ITEM_REMARKS,
    "equations": EQUATIONS,
    "steps": STEPS,
    "classes": CLASSES,
    "witnesses": WITNESSES,
    "full_steps": STEPS,
    "full_classes": CLASSES,
    "full_witnesses": WITNESSES,
    "findings": FINDINGS,
    "corrections": CORRECTIONS,
    "signals": SIGNALS,
    "standings": STANDINGS,
    "digests": DIGESTS,
    "labels": LABELS,
    "shots": SHOTS,
    "probes": PROBES,
}
