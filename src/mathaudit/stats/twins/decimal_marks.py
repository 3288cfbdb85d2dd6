"""Is the answer 1.234 about one, or about a thousand? The file's other answers must tell."""

import re
from collections.abc import Sequence

from mathaudit.errors import BadInput
from mathaudit.logs.fields import shown
from mathaudit.rows.read import Row

_MARKED = re.compile(r"[-−$€£ ]*([0-9][0-9 ]*)([.,])([0-9]+)[ €%]*")
_LEADING_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}")


class DecimalMarks:
    """Of one file's bare answers. A number in JSON or Parquet, like a worked solution, leaves no doubt."""

    def __init__(self) -> None:
        self._decimal: set[str] = set()
        self._doubts: dict[str, BadInput] = {}

    def note(self, row: Row, columns: Sequence[str]) -> None:
        for cell in map(row.values.get, columns):
            if not isinstance(cell, str) or not (found := _MARKED.fullmatch(cell.strip())):
                continue
            whole, mark, rest = found.groups()
            if len(rest) != 3 or not _LEADING_THOUSANDS.fullmatch(whole):
                self._decimal.add(mark)
            elif mark not in self._doubts:
                self._doubts[mark] = BadInput(
                    f"{row.place}: the answer {shown(cell)} is ambiguous, as {mark!r} may mark thousands or "
                    f"decimals; write {whole}{rest} or {whole}.{rest}0"
                )

    def refuse_doubt(self) -> None:
        """As in English, a comma marks thousands, unless another answer has a decimal comma."""
        for mark, doubt in self._doubts.items():
            if "," in self._decimal or (mark == "." and "." not in self._decimal):
                raise doubt
