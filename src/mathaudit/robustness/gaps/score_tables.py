"""Tables with a row for each model: accuracies, differences and log-likelihoods."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import is_summary, shown
from mathaudit.io.csv_rows import SEPARATORS
from mathaudit.io.rows import Row, columns_of, read_rows
from mathaudit.robustness.gaps.statistics import Score
from mathaudit.robustness.models import shots_in

_NUMBER = re.compile(r"([-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?)\s*(%?)")
_SIZE = re.compile(r"([1-9][0-9]{0,2}(?:[,.'\s][0-9]{3}){1,3}|[1-9][0-9]{0,11})(?:[.,]0{1,2})?")
_SIDES = ("original", "twin")


class Accuracies(NamedTuple):
    original: Score
    twin: Score
    family: str | None = None


def read_accuracies(
    path: Path, sizes: Mapping[str, int | None], warnings: list[str]
) -> dict[str, Accuracies]:
    """`sizes` stands in for the columns `original_size` and `twin_size`."""
    extras = ["family", *(f"{side}_{fact}" for side in _SIDES for fact in ("size", "shots"))]
    rows = _distinct(read_rows(path, ["model", *_SIDES], extras), warnings)
    scale = _scale(list(rows.values()), _SIDES, warnings)
    accuracies = {}
    for model, row in rows.items():
        original, twin = (
            Score(_share(row, side, scale, least=0), _size(row, side, sizes[side])) for side in _SIDES
        )
        accuracies[model] = Accuracies(original, twin, row.text("family").strip() or None)
        before, after = (shots_in(row, f"{side}_shots") for side in _SIDES)
        if None not in (before, after) and before != after:
            warnings.append(
                f"The two scores of {model} come from different procedures: {before}-shot on the original "
                f"and {after}-shot on the twin. That alone can make a gap."
            )
    return accuracies


def read_differences(path: Path, warnings: list[str]) -> dict[str, float]:
    """In points."""
    rows = _distinct(two_columns(path, "gap"), warnings)
    scale = _scale(list(rows.values()), ["gap"], [])  # A gap of under a point is no sign of a slip.
    return {model: 100 * _share(row, "gap", scale, least=-1) for model, row in rows.items()}


def read_loglikelihoods(path: Path, warnings: list[str]) -> dict[str, float]:
    rows = _distinct(two_columns(path, "loglikelihood"), warnings)
    return {
        model: _number(row, "loglikelihood")
        for model, row in rows.items()
        if row.text("loglikelihood").strip()
    }


def two_columns(path: Path, column: str) -> Iterator[Row]:
    """The header may be missing, as in GSM1k's files: then it reads as a name and a number."""
    header = columns_of(path)
    if [bool(_parsed(cell)) for cell in header] != [False, True]:
        yield from read_rows(path, ["model", column])
        return
    if any(separator in header[0] for separator in SEPARATORS):  # As in `name;0,5`, split at its comma.
        raise BadInput(f"{path}: its separator is unclear; add a header with the columns model and {column}")
    yield Row(0, f"{path}, first row", {"model": header[0], column: header[1]})
    for row in read_rows(path, header):
        yield Row(row.index + 1, row.place, {"model": row.text(header[0]), column: row.text(header[1])})


def _distinct(rows: Iterator[Row], warnings: list[str]) -> dict[str, Row]:
    """A row that is repeated counts once. Counted twice, it would weigh on a correlation."""
    distinct: dict[str, Row] = {}
    repeats = 0
    for row in rows:
        if not (model := row.text("model").strip()):
            raise BadInput(f"{row.place}: 'model' is empty")
        if is_summary(model):
            raise BadInput(f"{row.place}: {shown(model)} seems to sum up the models; remove the row")
        if (earlier := distinct.setdefault(model, row)) is not row:
            if any(row.text(column).strip() != earlier.text(column).strip() for column in row.values):
                raise BadInput(f"{row.place}: {shown(model)} has other figures at {earlier.place}")
            repeats += 1
    if repeats:
        file = Path(row.place.rpartition(", ")[0]).name
        warnings.append(f"Repeated rows of {file}, each counted once: {repeats:,}.")
    return distinct


def _scale(rows: Sequence[Row], columns: Sequence[str], warnings: list[str]) -> int:
    """What a number with no % is out of: 100 if any is beyond 1, or else 1."""
    cells = [(row, column) for row in rows for column in columns]
    bare = [(row, abs(_number(row, column))) for row, column in cells if "%" not in row.text(column)]
    if all(number <= 1 for _, number in bare):
        return 1
    if small := [row.text("model").strip() for row, number in bare if 0 < number < 1]:
        warnings.append(
            f"The table is read as percents, which puts {small[0]} below 1%. If so, add a % sign."
        )
    return 100


def _share(row: Row, column: str, scale: int, least: int) -> float:
    share = _number(row, column) / (100 if "%" in row.text(column) else scale)
    if not least <= share <= 1:
        raise BadInput(
            f"{row.place}: {column!r} holds {shown(row.text(column))}, not from {100 * least}% to 100%"
        )
    return share


def _number(row: Row, column: str) -> float:
    if not (found := _parsed(row.text(column))) or not isfinite(number := float(found[1].replace(",", "."))):
        raise BadInput(f"{row.place}: {column!r} holds {shown(row.text(column))}, not a number")
    return number


def _parsed(text: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(text.strip().replace("−", "-")) if len(text) < 400 else None


def _size(row: Row, side: str, given: int | None) -> int:
    column = f"{side}_size"
    if not (text := row.text(column).strip()):
        if given is None:
            raise BadInput(
                f"{row.place}: the test needs the number of items; give --{side}-size, or a column {column!r}"
            )
        return given
    if not (size := _SIZE.fullmatch(text)):
        raise BadInput(f"{row.place}: {column!r} holds {shown(text)}, not a count of items")
    return int(re.sub(r"\D", "", size[1]))
