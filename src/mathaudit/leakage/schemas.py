"""The Parquet data of the leakage audit. `doc` counts a corpus's rows from 0."""

from mathaudit.io.store import Schema

# `hit` counts a corpus's hits from 0.
_PAIR = {"corpus": "string", "hit": "int64", "doc": "int64", "split": "string", "item": "int64"}
# `row` counts a shard's rows from 0. A corpus of one file has no `shard`.
_SINCE_2 = {"confidence": "string", "shard": "string", "row": "int64"}

# `digest` is the question's, as replies have it.
PROBLEMS = Schema(
    2,
    {
        "split": "string",
        "item": "int64",
        "is_test": "bool",
        **dict.fromkeys(["question", "solution", "digest"], "string"),
    },
)
# A row for each split that a corpus was scanned against.
SCANS = Schema(
    1,
    {
        "corpus": "string",
        "split": "string",
        "is_test": "bool",
        "documents": "int64",
        "unread": "int64",
        "first_unread": "string",
    },
)
# A row for each shard of a corpus that is a folder or a glob. `first_doc` is the `doc` of its first row.
SHARDS = Schema(
    1,
    {
        "corpus": "string",
        "shard": "string",
        "first_doc": "int64",
        "documents": "int64",
        "unread": "int64",
        "first_unread": "string",
    },
)
# Offsets count characters of `field`. The `by_` columns say whether the text shares an n-gram with this item.
HITS = Schema(
    2,
    {
        **_PAIR,
        "kind": "string",
        "is_leak": "bool",
        "score": "double",
        "line": "int64",
        "field": "string",
        "start_offset": "int64",
        "end_offset": "int64",
        "shared_words": "string",
        "shared_numbers": "string",
        "same_answer": "bool",
        "same_operations": "bool",
        "by_13_gram": "bool",
        "by_8_gram": "bool",
        **_SINCE_2,
    },
)
# How much each method flags.
FLAGS = Schema(
    1,
    {
        "corpus": "string",
        "split": "string",
        "method": "string",
        "documents_flagged": "int64",
        "also_ours": "int64",
        "items": "int64",
    },
)
EXCERPTS = Schema(1, {"corpus": "string", "hit": "int64", "excerpt": "string"})
PAIR_TEXTS = Schema(
    2,
    {
        **_PAIR,
        "kind": "string",
        "counts_as": "string",
        "score": "double",
        "doc_text": "string",
        "item_text": "string",
        **_SINCE_2,
    },
)
# Each method's verdict on each row of a probe. `right_item` is null where the row copies no item.
TRIALS = Schema(
    1,
    {
        "probe": "string",
        "kind": "string",
        "split": "string",
        "text": "string",
        "doc": "int64",
        "method": "string",
        "flagged": "bool",
        "right_item": "bool",
    },
)

SCHEMAS = {
    "problems": PROBLEMS,
    "scans": SCANS,
    "shards": SHARDS,
    "hits": HITS,
    "flags": FLAGS,
    "excerpts": EXCERPTS,
    "pair_texts": PAIR_TEXTS,
    "trials": TRIALS,
}
