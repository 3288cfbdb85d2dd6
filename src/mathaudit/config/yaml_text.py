"""Write values into YAML in place, since dumping a document again would restyle it."""

import json
import re
from collections.abc import Sequence
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, ScalarNode

_BOM = "\N{BYTE ORDER MARK}"
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")

Value = str | int | list[Any] | dict[str, Any]


def scalar(value: str | int, style: str | None = None) -> str:
    """One line that any YAML reader takes for `value`, in the given style of quotes if it needs none."""
    if isinstance(value, int):
        return json.dumps(value)
    if re.fullmatch(r"\w[\w./-]*", value, re.ASCII):
        if style in ("'", '"'):
            return f"{style}{value}{style}"
        if _stays_text(value):
            return value
    return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=2**31).rstrip("\n")


def one_line(value: Value, style: str | None = None) -> str:
    """Like `scalar`, with lists and mappings in brackets."""
    if isinstance(value, list):
        return f"[{', '.join(one_line(each, style) for each in value)}]"
    if isinstance(value, dict):
        return f"{{{', '.join(_flow([key], each, style)[1:-1] for key, each in value.items())}}}"
    return scalar(value, style)


def _stays_text(word: str) -> bool:
    try:
        return bool(yaml.safe_load(word) == word == YAML(typ="safe", pure=True).load(word))  # 1.1 and 1.2
    except ValueError:
        return False


def with_value(text: str, keys: Sequence[str], value: Value) -> str:
    """Set the value that `keys` lead to, adding those that are missing."""
    body = text.removeprefix(_BOM)
    start, end, new = _edit(body, YAML(typ="safe", pure=True).compose(body), keys, value)
    return _BOM * text.startswith(_BOM) + body[:start] + new + body[end:]


def without_key(text: str, keys: Sequence[str]) -> str:
    """Take out the entry that `keys` lead to, which must be there."""
    body = text.removeprefix(_BOM)
    mapping = YAML(typ="safe", pure=True).compose(body)
    for name in keys[:-1]:
        mapping = next(node for key, node in mapping.value if key.value == name)
    at = [key.value for key, _ in mapping.value].index(keys[-1])
    start, end = mapping.value[at][0].start_mark.index, _end_of_entry(body, *mapping.value[at])
    if not mapping.flow_style:
        line_end = _LINE_END.search(body, end)
        assert line_end
        start, end = len(body[:start].rstrip(" ")), line_end.end()
    elif at:
        start = _end_of_entry(body, *mapping.value[at - 1])
    elif mapping.value[1:]:
        end = mapping.value[1][0].start_mark.index
    return _BOM * text.startswith(_BOM) + body[:start] + body[end:]


def _edit(text: str, mapping: Any, keys: Sequence[str], value: Value) -> tuple[int, int, str]:
    for key, node in mapping.value:
        if key.value != keys[0]:
            continue
        if keys[1:] and isinstance(node, MappingNode):
            return _edit(text, node, keys[1:], value)
        style = node.style if isinstance(node, ScalarNode) and node.style else key.style
        new = _flow(keys[1:], value, style)
        start, end = _span(text, key, node)
        if start == end:
            return start, end, f" {new}"
        return start, end, f"&{node.anchor} {new}" if text[start] == "&" else new
    return _addition(text, mapping, keys, value)


def _span(text: str, key: Any, node: Any) -> tuple[int, int]:
    """Where a key's value is written. A node's own marks mislead for an alias and for a value left out."""
    start, end = node.start_mark.index, node.end_mark.index
    if start < key.end_mark.index:
        start = text.index(f"*{node.anchor}", key.end_mark.index)
        return start, start + len(node.anchor) + 1
    if start == end:
        colon = text.index(":", key.end_mark.index) + 1
        return colon, colon
    return start, start + len(text[start:end].rstrip())


def _addition(text: str, mapping: Any, keys: Sequence[str], value: Value) -> tuple[int, int, str]:
    if not mapping.value:
        return mapping.start_mark.index, mapping.end_mark.index, _flow(keys, value, '"')
    first, at = mapping.value[0][0], _end_of_entry(text, *mapping.value[-1])
    if mapping.flow_style:
        return at, at, ", " + _flow(keys, value, first.style)[1:-1]
    line_end = _LINE_END.search(text, at)
    assert line_end
    newline = next(_LINE_END.finditer(text))[0] or "\n"
    indent = newline + " " * first.start_mark.column
    lines = "".join(f"{indent}{'  ' * depth}{scalar(key)}:" for depth, key in enumerate(keys))
    return line_end.start(), line_end.start(), f"{lines} {one_line(value)}"


def _end_of_entry(text: str, key: Any, node: Any) -> int:
    """Before any comments that follow, which belong to what comes next."""
    if node.start_mark.index < key.end_mark.index or isinstance(node, ScalarNode) or node.flow_style:
        return _span(text, key, node)[1]
    if isinstance(node, MappingNode):
        return _end_of_entry(text, *node.value[-1])
    return _span(text, key, node.value[-1])[1]


def _flow(keys: Sequence[str], value: Value, style: str | None) -> str:
    if not keys:
        return one_line(value, style)
    # Double quotes keep a JSON config JSON.
    key = json.dumps(keys[0], ensure_ascii=False) if style == '"' else scalar(keys[0])
    return f"{{{key}: {_flow(keys[1:], value, style)}}}"
