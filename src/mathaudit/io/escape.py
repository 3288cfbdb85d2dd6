"""Keeping users' text as text in spreadsheets, Markdown and terminals."""

import json
import math
import re
from collections.abc import Mapping
from decimal import Decimal

# A number is written out in full unless that would take more zeros than this.
MAX_ZEROS = 400

_FORMULA = re.compile(r"\t|\s*[-+=@＝＋－＠]")
_PLAIN_NUMBER = re.compile(r"-|[-+]\$?\.?\d[\d,.]*([eE][-+]?\d+|( \d+)?/\d[\d,.]*)?%?", re.ASCII)
# Control characters, lone surrogates, and the marks that reorder or break a line.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(
    r"""[\\`|\[\]$~]
    | <(?![ =]) | <(?==\S*@) | &(?=\#?\w+;)
    | (?<![ ])\* | \*(?![ ])           # a star between blanks is a product
    | (?<![^\W_])_ | _(?![^\W_])       # an underscore inside a word is no emphasis
    | :(?=//) | (?<=www)\.             # bare links
    | ^> | ^\#(?=\#*(?:[ ]|$)) | ^\+(?=[ ]|$) | ^-(?=[ -]|$)  # what opens a block
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")


def json_text(value: object) -> str:
    """Strict JSON on one line. Exact numbers (Decimal, Fraction) become strings and NaN becomes null."""
    try:
        text = _ENCODER.encode(value)
    except ValueError:
        text = _ENCODER.encode(_finite(value))
    if text.isascii():
        return text
    # Some readers split lines at these too.
    return text.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def plain_text(value: object) -> str:
    """Any cell as text, with nothing escaped."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool | list | tuple | Mapping):
        return json_text(value)
    if isinstance(value, Decimal) and abs(value.adjusted()) <= MAX_ZEROS:
        return format(value, "f")
    return str(value)


def csv_cell(value: object) -> str:
    """A cell that no spreadsheet runs: an apostrophe goes before a formula, but not before a number."""
    text = plain_text(value).replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def markdown_text(value: object) -> str:
    """One line that renders as it reads, in a table cell or a sentence."""
    text = terminal_text(" ".join(plain_text(value).split()))
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def terminal_text(value: object) -> str:
    """One line that cannot steer a terminal: control characters are shown as escapes."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), plain_text(value))


def _finite(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


_ENCODER = json.JSONEncoder(
    ensure_ascii=False,
    allow_nan=False,
    default=lambda value: dict(value) if isinstance(value, Mapping) else plain_text(value),
)
