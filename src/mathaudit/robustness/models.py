"""Read tables with a row for each model: its facts, accuracies, gap or log-likelihood."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import is_summary, shown, verdict_of
from mathaudit.io.csv_rows import SEPARATORS
from mathaudit.io.rows import Row, columns_of, read_rows

FACTS = ("family", "cutoff", "shots", "trained_on_train")
_UNKNOWN = ("", "-", "?", "n/a", "na", "unknown")
_SHOTS = re.compile(r"([0-9]{1,6})(?:[.,]0+)?(?:[- ]?shots?)?", re.IGNORECASE)
_MOST_NAMED = 3

_NUMBER = re.compile(r"([-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?)\s*(%?)")
_SIZE = re.compile(r"([1-9][0-9]{0,2}(?:[,.'\s][0-9]{3}){1,3}|[1-9][0-9]{0,11})(?:[.,]0{1,2})?")
_SIDES = ("original", "twin")


class Model(NamedTuple):
    """What a reader must know of a model before comparing its scores. None where the table does not say."""

    model: str
    family: str | None = None
    cutoff: str | None = None
    """As written."""
    shots: int | None = None
    trained_on_train: bool | None = None
    place: str = ""
    """Its row, for messages."""


class Accuracy(NamedTuple):
    """The share of right answers, and the number of items behind it."""

    share: float
    size: int


class Accuracies(NamedTuple):
    original: Accuracy
    twin: Accuracy
    family: str | None = None


def read_models(path: Path) -> dict[str, Model]:
    models: dict[str, Model] = {}
    for row in read_rows(path, ["model", FACTS]):
        name = _model_name(row)
        family, cutoff = _known(row, "family"), _known(row, "cutoff")
        model = Model(name, family, cutoff, _shots_in(row, "shots"), _trained(row), row.place)
        if (earlier := models.setdefault(name, model))._replace(place=row.place) != model:
            raise BadInput(f"{row.place}: {shown(name)} has other facts at {earlier.place}")
    return models


def facts_of(name: str, models: Mapping[str, Model]) -> dict[str, Any]:
    """The columns to show beside a model's score."""
    return {fact: getattr(models.get(name), fact, None) for fact in FACTS}


def procedure_warnings(models: Iterable[Model]) -> Iterator[str]:
    """A sentence for each way in which these models' scores were not obtained alike."""
    by_shots: defaultdict[str, list[str]] = defaultdict(list)
    by_training: defaultdict[str, list[str]] = defaultdict(list)
    for model in models:
        if model.shots is not None:
            by_shots[f"{model.shots}-shot"].append(model.model)
        if model.trained_on_train is not None:
            by_training[f"{'' if model.trained_on_train else 'not '}trained on the train split"].append(
                model.model
            )
    for groups in (by_shots, by_training):
        if len(groups) > 1:
            sides = "; ".join(f"{procedure} ({some_of(names)})" for procedure, names in groups.items())
            yield f"These scores come from different procedures, so compare them with care: {sides}."


def warnings_on(names: Iterable[str], models: Mapping[str, Model]) -> list[str]:
    """Warn of scored models whose procedures differ, or that the table of models lacks."""
    scored = list(dict.fromkeys(names))
    warnings = list(procedure_warnings(models[name] for name in scored if name in models))
    if models and (missing := [name for name in scored if name not in models]):
        warnings.append(f"The table of models has no row for {some_of(missing)}.")
    return warnings


def some_of(names: list[str]) -> str:
    """The first few names, and a count of the rest."""
    return ", ".join(names[:_MOST_NAMED]) + (
        f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    )


def read_accuracies(
    path: Path, sizes: Mapping[str, int | None], warnings: list[str]
) -> dict[str, Accuracies]:
    """Read accuracies on the original and the twin. `sizes` stands in for the columns of their sizes."""
    extras = ["family", *(f"{side}_{fact}" for side in _SIDES for fact in ("size", "shots"))]
    rows = _by_model(read_rows(path, ["model", *_SIDES], extras), warnings)
    scale = _scale(list(rows.values()), _SIDES, warnings)
    accuracies = {}
    for model, row in rows.items():
        original, twin = (
            Accuracy(_share(row, side, scale, least=0), _size(row, side, sizes[side])) for side in _SIDES
        )
        accuracies[model] = Accuracies(original, twin, row.text("family").strip() or None)
        before, after = (_shots_in(row, f"{side}_shots") for side in _SIDES)
        if None not in (before, after) and before != after:
            warnings.append(
                f"The two scores of {model} come from different procedures: {before}-shot on the original "
                f"and {after}-shot on the twin. That alone can make a gap."
            )
    return accuracies


def read_differences(path: Path, warnings: list[str]) -> dict[str, float]:
    """Read each model's gap, in points."""
    rows = _by_model(model_rows(path, "gap"), warnings)
    scale = _scale(list(rows.values()), ["gap"], [])  # A gap of under a point is no sign of a slip.
    return {model: 100 * _share(row, "gap", scale, least=-1) for model, row in rows.items()}


def read_loglikelihoods(path: Path, warnings: list[str]) -> dict[str, float]:
    rows = _by_model(model_rows(path, "loglikelihood"), warnings)
    return {
        model: _number(row, "loglikelihood")
        for model, row in rows.items()
        if row.text("loglikelihood").strip()
    }


def model_rows(path: Path, column: str) -> Iterator[Row]:
    """The rows of a table of `model` and one figure. The header may be missing, as in GSM1k's files."""
    header = columns_of(path)
    if [bool(_parsed(cell)) for cell in header] != [False, True]:
        yield from read_rows(path, ["model", column])
        return
    if any(separator in header[0] for separator in SEPARATORS):  # As in `name;0,5`, split at its comma.
        raise BadInput(f"{path}: its separator is unclear; add a header with the columns model and {column}")
    yield Row(0, f"{path}, first row", {"model": header[0], column: header[1]})
    for row in read_rows(path, header):
        yield Row(row.index + 1, row.place, {"model": row.text(header[0]), column: row.text(header[1])})


def _model_name(row: Row) -> str:
    if not (name := row.text("model").strip()):
        raise BadInput(f"{row.place}: 'model' is empty")
    return name


def _shots_in(row: Row, column: str) -> int | None:
    if (text := _known(row, column)) is None:
        return None
    if not (count := _SHOTS.fullmatch(text)):
        raise BadInput(f"{row.place}: {column!r} holds {shown(text)}, not a count such as 5")
    return int(count[1])


def _trained(row: Row) -> bool | None:
    if (text := _known(row, "trained_on_train")) is None:
        return None
    if (trained := verdict_of(text)) is None:
        raise BadInput(
            f"{row.place}: 'trained_on_train' holds {shown(text)}; write yes or no, or leave it empty"
        )
    return trained


def _known(row: Row, column: str) -> str | None:
    text = row.text(column).strip()
    return None if text.lower() in _UNKNOWN else text


def _by_model(rows: Iterator[Row], warnings: list[str]) -> dict[str, Row]:
    """Each model's row. A repeated row counts once, or it would weigh on a correlation."""
    distinct: dict[str, Row] = {}
    repeats = 0
    for row in rows:
        model = _model_name(row)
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
