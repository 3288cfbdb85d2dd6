"""Read a set of problems, and measure each one's answer, question and solution."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import is_summary, shown
from mathaudit.io.columns import Names, as_names
from mathaudit.io.formats import name_of
from mathaudit.io.rows import QuestionColumns, Row, read_rows
from mathaudit.io.terminal import with_progress
from mathaudit.keys.answers import answer_value, stated_answer
from mathaudit.text.numbers import MAX_DIGITS, NUMBER

_WITH_SEPARATOR = re.compile(r"[-−$€£ ]*([0-9][0-9 ]*)([.,])([0-9]+)[ €%]*")
_LEADING_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}")

MEASURES = ("answer magnitude", "question words", "question numbers", "solution steps")
MAX_PROBLEMS = 200_000
MIN_PROBLEMS = 5

_QUESTIONS = ("question", "problem", "text")
_ANSWERS = ("answer", "solution")
_BARE_WORDS = 5
_WORD = re.compile(rf"{NUMBER}|[^\W\d_]+(?:['’][^\W\d_]+)?")
# With blanks between thousands, a decimal comma that cannot mark thousands, or an exponent.
_SPREADSHEET_NUMBER = re.compile(r"-?\d+(?: \d{3})*(?:\.\d+|,\d\d?)?(?:[eE][-+]?\d\d?)?")
_SENTENCE_END = re.compile(r"(?<=[.!?]) +(?=[A-Z])")
_ANSWER_LINE = re.compile(r"(?i)[*\s]*(?:A:|(?:the )?(?:final )?answer(?: is|:))")


@dataclass(frozen=True)
class ProblemSet:
    name: str
    words: list[tuple[str, ...]]
    """Of each question, in lower case."""
    measures: NDArray[np.float64]
    """A row a problem and a column for each of MEASURES. NaN where a problem does not tell."""
    rows: list[dict[str, object]]
    """As in the file, if they were asked for."""

    def __len__(self) -> int:
        return len(self.words)

    def subset(self, items: Sequence[int]) -> "ProblemSet":
        rows = [self.rows[item] for item in items] if self.rows else []
        return ProblemSet(self.name, [self.words[item] for item in items], self.measures[list(items)], rows)


def read_problem_set(
    path: Path, question: Names = (), answer: str | None = None, *, whole: bool = False
) -> ProblemSet:
    """Read and measure a file. Several `question` columns are joined. Any bad row stops the reading."""
    questions = QuestionColumns(question, _QUESTIONS)
    answers = (answer,) if answer else _ANSWERS
    words, measures, rows = [], [], []
    vocabulary: dict[str, str] = {}  # One copy of each word.
    separators = _DecimalSeparators()
    table = read_rows(
        path, [*questions.required, *as_names(answer)], [*questions.optional, *answers], whole=whole
    )
    for row in with_progress(table, "problems"):
        if row.index == MAX_PROBLEMS:
            raise BadInput(f"{name_of(path)}: is over the limit of {MAX_PROBLEMS:,} problems")
        if is_summary(text := questions.text(row).strip()):
            raise BadInput(f"{row.place}: {shown(text)} seems to sum up the problems; remove the row")
        found = _WORD.findall(normalize("NFKC", text).casefold().replace("’", "'"))
        if not found:
            raise BadInput(f"{row.place}: the question is empty")
        words.append(tuple(vocabulary.setdefault(word, word) for word in found))
        keys = [row.lines(column).strip() for column in answers]
        separators.note(row, answers)
        numbers = sum(word[-1].isdigit() for word in found)
        measures.append((_magnitude(keys), len(found), numbers, max(map(_steps, keys)) or math.nan))
        if row.fields:
            rows.append(row.fields)
    separators.refuse_ambiguous()
    if len(words) < MIN_PROBLEMS:
        raise BadInput(
            f"{name_of(path)}: a comparison needs {MIN_PROBLEMS} problems, and it has {len(words)}"
        )
    return ProblemSet(name_of(path), words, np.array(measures, dtype=float), rows)


def shared_measures(first: ProblemSet, second: ProblemSet) -> list[int]:
    """The columns that both sets have for enough problems."""
    known = np.minimum(*(np.isfinite(problems.measures).sum(axis=0) for problems in (first, second)))
    return [column for column, count in enumerate(known) if count >= MIN_PROBLEMS]


def twin_warnings(original: ProblemSet, twin: ProblemSet) -> Iterator[str]:
    """Say what was not compared, and how many questions are copies."""
    shared = shared_measures(original, twin)
    if skipped := [name for column, name in enumerate(MEASURES) if column not in shared]:
        yield f"Not compared, for lack of numeric answers or worked solutions: {', '.join(skipped)}."
    for problems in (original, twin):
        if 0 in shared and (unread := int(np.isnan(problems.measures[:, 0]).sum())):
            yield f"Answers in {problems.name} that are no number, and so are left out: {unread:,}."
    known = set(original.words)
    if copies := sum(words in known for words in twin.words):
        yield f"Questions that are copies of the original's: {copies:,} of {len(twin):,}."


class _DecimalSeparators:
    """Tracks whether a file's bare answers, such as `1,250`, can be read in only one way."""

    def __init__(self) -> None:
        self._decimal: set[str] = set()
        self._ambiguous: dict[str, BadInput] = {}

    def note(self, row: Row, columns: Sequence[str]) -> None:
        for cell in map(row.values.get, columns):
            if not isinstance(cell, str) or not (found := _WITH_SEPARATOR.fullmatch(cell.strip())):
                continue
            whole, mark, rest = found.groups()
            if len(rest) != 3 or not _LEADING_THOUSANDS.fullmatch(whole):
                self._decimal.add(mark)
            elif mark not in self._ambiguous:
                self._ambiguous[mark] = BadInput(
                    f"{row.place}: the answer {shown(cell)} is ambiguous, as {mark!r} may mark thousands or "
                    f"decimals; write {whole}{rest} or {whole}.{rest}0"
                )

    def refuse_ambiguous(self) -> None:
        """Raise if they cannot. A comma marks thousands, unless another answer has a decimal comma."""
        for mark, error in self._ambiguous.items():
            if "," in self._decimal or (mark == "." and "." not in self._decimal):
                raise error


def _magnitude(keys: Sequence[str]) -> float:
    for key in keys:
        if len(key) <= MAX_DIGITS and _SPREADSHEET_NUMBER.fullmatch(bare := normalize("NFKC", key)):
            return abs(float(bare.replace(" ", "").replace(",", ".")))
        for value in map(answer_value, (key, stated_answer(key))):
            if value is not None:
                return float(abs(value))
    return math.nan


def _steps(key: str) -> int:
    """A solution's lines or, if it has only one, its sentences. A bare answer has none."""
    working, marker, _ = key.rpartition("####")
    lines = [line for line in (working if marker else key).splitlines() if line.strip()]
    if not marker and len(lines) > 1 and _ANSWER_LINE.match(lines[-1]):
        lines.pop()
    if len(lines) != 1:
        return len(lines)
    is_worked = lines[0] != key or len(_WORD.findall(key)) > _BARE_WORDS
    return len(_SENTENCE_END.split(lines[0])) if is_worked else 0
