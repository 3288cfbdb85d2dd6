"""Bring a config that `mathaudit audit` drafted up to date, and keep what its user has changed in it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any

from ruamel.yaml.error import YAMLError

from mathaudit.config.loading import parse_config
from mathaudit.config.yaml_text import with_value, without_key
from mathaudit.errors import BadInput

Config = dict[str, Any]
Edit = tuple[tuple[str, ...], Any]
"""The keys that lead to a value, and the new value. None takes the entry out."""

# These describe the files, so they follow the files whatever the user has made of them.
_PINS = ("sha256", "rows")


def merged(old_draft: str, new_draft: str, present: str, path: Path) -> str:
    """The `present` text, with the changes from one draft to the next that cross none of the user's."""
    if present == old_draft:
        return new_draft
    old, new, config = (parse_config(text, path) for text in (old_draft, new_draft, present))
    edits, config = list(_edits(old, new, config)), json.loads(json.dumps(config, default=str))
    if not edits:
        return present
    with suppress(YAMLError, BadInput, ValueError, StopIteration):
        for keys, value in edits:
            mapping = reduce(lambda above, key: above.setdefault(key, {}), keys[:-1], config)
            if value is None:
                present = without_key(present, keys)
                del mapping[keys[-1]]
            else:
                present, mapping[keys[-1]] = with_value(present, keys, value), value
        if json.loads(json.dumps(parse_config(present, path), default=str)) == config:
            return present
    raise BadInput(
        f"{path}: cannot be brought up to date without changing other values, as when an anchor shares them. "
        "Move it away, run the command again, and make your edits in the new one."
    )


def _edits(old: Config, new: Config, own: Config, above: tuple[str, ...] = ()) -> Iterator[Edit]:
    # Additions come first, since a mapping that is emptied on the way cannot be added to.
    for key in dict.fromkeys([*new, *old]):
        before, after, keys = old.get(key), new.get(key), (*above, key)
        if before == after:
            continue
        if after is None:
            yield from [(keys, None)] * (key in own)
        elif isinstance(after, dict) and isinstance(own.get(key), dict):
            yield from _edits(before or {}, after, own[key], keys)
        elif own.get(key) == before or (key in _PINS and key in own):
            yield from _additions(keys, after)


def _additions(keys: tuple[str, ...], value: object) -> Iterator[Edit]:
    """Value by value, so that each gets a line, as in a draft."""
    if isinstance(value, dict) and value:
        for key, entry in value.items():
            yield from _additions((*keys, key), entry)
    else:
        yield keys, value
