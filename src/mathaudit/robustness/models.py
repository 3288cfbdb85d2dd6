"""The optional table of models: what a reader must know before comparing their scores."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import shown, verdict_of
from mathaudit.io.rows import Row, read_rows

FACTS = ("family", "cutoff", "shots", "trained_on_train")
_UNKNOWN = ("", "-", "?", "n/a", "na", "unknown")
_SHOTS = re.compile(r"([0-9]{1,6})(?:[.,]0+)?(?:[- ]?shots?)?", re.IGNORECASE)
_NAMED = 3


class Model(NamedTuple):
    """None stands for what the table does not say."""

    model: str
    family: str | None = None
    cutoff: str | None = None
    """As written."""
    shots: int | None = None
    trained_on_train: bool | None = None
    place: str = ""
    """Its row, for messages."""


def read_models(path: Path) -> dict[str, Model]:
    models: dict[str, Model] = {}
    for row in read_rows(path, ["model", FACTS]):
        if not (name := row.text("model").strip()):
            raise BadInput(f"{row.place}: 'model' is empty")
        family, cutoff = _known(row, "family"), _known(row, "cutoff")
        model = Model(name, family, cutoff, shots_in(row, "shots"), _trained(row), row.place)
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
    """For the models that have scores: their procedures, and those that a table given leaves out."""
    scored = list(dict.fromkeys(names))
    warnings = list(procedure_warnings(models[name] for name in scored if name in models))
    if models and (missing := [name for name in scored if name not in models]):
        warnings.append(f"The table of models has no row for {some_of(missing)}.")
    return warnings


def shots_in(row: Row, column: str) -> int | None:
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


def some_of(names: list[str]) -> str:
    return ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")
