"""Which columns of a user's table hold the parts of its keys, and the keys themselves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from mathaudit.io.columns import Names, folded
from mathaudit.io.escape import plain_text
from mathaudit.io.rows import Row
from mathaudit.keys.choices import LETTERS, letter_of, without_letters, written_options
from mathaudit.keys.items import QUESTIONS, SAMPLED_ROWS, solution_rows
from mathaudit.keys.shapes import Key, final_answer, key_of

GOLDS = ("final_answer", "correct", "answer", "gold", "ground_truth", "expected_answer", "correct_option")
WORKINGS = ("solution", "rationale")
EQUATIONS = ("equation", "formula")
OPTIONS = ("options", "choices")
LETTERED = (tuple(LETTERS[:5]), tuple(f"option_{letter}" for letter in LETTERS[:5].lower()))

_WORKING = re.compile(
    r"####|<<|\\boxed|\n|[\d)] ?[-+*/x×÷] ?[$(]?\d[^=]{0,200}=|(?i:answer)|(?:[a-z]{2,}\W+){4}"
)
_REPLIES = re.compile(r"(?i)response|repl[iy]|output|completion|generat|predict|model|steps")
_COMMAND = re.compile(r"\\(?!boxed)[a-zA-Z]+")


@dataclass(frozen=True)
class KeyColumns:
    """The columns that the user named. Those left out are found by their usual names."""

    question: Names = None
    answer: str = "answer"
    gold: str | None = None
    equation: str | None = None
    options: Names = None

    def settled_answer(self, key: Key) -> str | None:
        """The answer that a copy of the item must share. A model's replies to one question may differ."""
        return None if key.gold is None and _REPLIES.search(self.answer) else final_answer(key)


@dataclass(frozen=True)
class _Layout:
    solution: str | None
    gold: str | None
    equation: str | None
    options: Sequence[str]


def key_rows(file: Path, columns: KeyColumns, *, whole: bool = False) -> Iterator[tuple[Row, Key]]:
    """Each row with its key, which is empty in a row that is over a limit."""
    options = [columns.options] if isinstance(columns.options, str) else list(columns.options or ())
    rows = solution_rows(
        file,
        columns.question,
        columns.answer,
        whole=whole,
        usual=QUESTIONS[:2],
        required=[name for name in (columns.gold, columns.equation, *options) if name],
        optional=[*GOLDS, *WORKINGS, *EQUATIONS, *OPTIONS, *chain(*LETTERED)],
    )
    opening = list(islice(rows, SAMPLED_ROWS))
    layout = _layout(columns, options, [row for row, _, _ in opening if not row.problem])
    for row, question, solution in chain(opening, rows):
        if row.problem:
            yield row, Key("", "")
        elif layout.gold is None:
            yield row, Key(question, solution)
        else:
            yield row, _key(row, question, layout, layout.gold)


def _layout(columns: KeyColumns, options: Sequence[str], rows: list[Row]) -> _Layout:
    """The answer column holds either worked solutions or golds, as its opening cells show."""

    def filled(names: Sequence[str]) -> list[str]:
        others = (name for name in names if folded(name) != folded(columns.answer))
        return [name for name in others if any(_cell(row, name) for row in rows)]

    def holds_golds(name: str) -> bool:
        cells = [cell for row in rows if (cell := _cell(row, name))]
        verdicts = all(cell.lower() in ("true", "false", "0", "1") for cell in cells)
        worked = sum(bool(_WORKING.search(_COMMAND.sub("", cell[:2000]))) for cell in cells)
        return 2 * worked < len(cells) and not (verdicts and name == "correct")

    lettered = (found for names in LETTERED if len(found := filled(names)) > 2)
    options = options or filled(OPTIONS)[:1] or next(lettered, [])
    solution: str | None = columns.answer
    gold = columns.gold
    equation = columns.equation or next(iter(filled(EQUATIONS)), None)
    if folded(gold or "") == folded(columns.answer) or (not gold and holds_golds(columns.answer)):
        gold, solution = columns.answer, next(iter(filled(WORKINGS)), None) if options else None
    elif not gold and folded(columns.answer) in WORKINGS:
        # Beside a model's replies, a gold would be for the grader to compare, not for us.
        gold = next(filter(holds_golds, filled(GOLDS)), None)
    return _Layout(solution, gold, equation, options)


def _key(row: Row, question: str, layout: _Layout, gold_column: str) -> Key:
    gold = _cell(row, gold_column)
    options = _options(row, layout.options)
    if not options and letter_of(gold):
        options = written_options(question)
    solution, equation = (
        _cell(row, name, "\n") if name else "" for name in (layout.solution, layout.equation)
    )
    return key_of(question, solution, gold, equation, options)


def _cell(row: Row, column: str, separator: str = ", ") -> str:
    """A cell as text, with a list joined. An object is no part of a key."""
    value = row.values.get(column)
    if isinstance(value, list):
        return separator.join(_texts(row, value))
    return "" if isinstance(value, dict) else row.text(column)


def _texts(row: Row, values: Sequence[object]) -> list[str]:
    cells = ("" if isinstance(value, list | dict) else plain_text(value) for value in values)
    return [Row(row.index, row.place, {"": cell}).text("") for cell in cells]


def _options(row: Row, columns: Sequence[str]) -> tuple[str, ...]:
    """From a column for each, or from one that holds a list, an object by letter, or a lettered text."""
    if len(columns) != 1:
        cells = [_cell(row, column) for column in columns]
        while cells and not cells[-1]:
            cells.pop()
        return without_letters(cells)
    value = row.values.get(columns[0])
    if isinstance(value, dict):
        value = value.get("text") or [value[letter] for letter in sorted(value)]
    if isinstance(value, list):
        return without_letters(_texts(row, value))
    return written_options(row.text(columns[0]))
