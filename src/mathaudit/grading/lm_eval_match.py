"""The two filters of lm-eval's `gsm8k` task. Both compare text, not values."""

import re

from mathaudit.grading.reading import Reading

_AFTER_MARKER = re.compile(r"#### (-?[0-9.,]+)")
_NUMBER_LIKE = re.compile(r"-?(?:[0-9$.,]{2,}|[0-9])")


def strict(gold: str, response: str) -> Reading:
    """`strict-match`: the first number that follows `#### `."""
    return _compare(gold, _AFTER_MARKER.findall(response)[:1])


def flexible(gold: str, response: str) -> Reading:
    """`flexible-extract`: the last thing that looks like a number, which may be `...`."""
    return _compare(gold, _NUMBER_LIKE.findall(response)[-1:])


def _compare(gold: str, found: list[str]) -> Reading:
    if not found:
        return Reading(False, None)
    return Reading(_bare(found[0]) == _bare(gold), found[0])


def _bare(answer: str) -> str:
    return answer.replace(",", "").replace("$", "").removesuffix(".")
