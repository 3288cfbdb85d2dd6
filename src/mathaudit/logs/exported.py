"""The fields that tie a logged item to its original, and that mark a probe. See docs/export.md."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from mathaudit.grading.reply import Reply
from mathaudit.logs.fields import FieldFault, NothingToGrade, first_text, item_number

ORIGIN_FIELDS = ("original_id", "instance", "kind")
ORIGINAL = "original"
"""The `kind` of an item that was not varied."""
PROBE_FIELD = "mathaudit_probe"
LOGLIKELIHOOD, COMPLETION = PROBES = "loglikelihood", "completion"


def with_origin(reply: Reply, item: Mapping[str, Any]) -> Reply:
    """Other datasets use these names too, so an `original_id` that is no item number is passed over."""
    if (original_id := _number(item, "original_id")) is None:
        return reply
    kind = first_text(item, ["kind"]).strip() or None
    return reply._replace(original_id=original_id, instance=_number(item, "instance"), kind=kind)


def _number(item: Mapping[str, Any], name: str) -> int | None:
    if item.get(name) is not None:
        with suppress(FieldFault):
            return item_number(item[name], name)
    return None


def refuse_probe(path: Path, item: Mapping[str, Any]) -> None:
    if item.get(PROBE_FIELD):
        raise NothingToGrade(f"{path}: is a probe's log, which `mathaudit probes` reads")
