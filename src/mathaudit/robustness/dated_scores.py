"""Read scores on dated tasks, from a plain table or from LiveCodeBench's leaderboard file."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeGuard
from unicodedata import normalize

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import is_summary, shown, stem_of, verdict_of
from mathaudit.io.formats import name_of, uncompressed
from mathaudit.io.rows import Row, read_rows
from mathaudit.io.terminal import with_progress
from mathaudit.robustness.dates import Period, read_dates
from mathaudit.robustness.models import Model
from mathaudit.robustness.results import ALL, USUAL_COLUMNS

MAX_FIGURE = 1e15

_MISSING = ("", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown")
_FIGURE = re.compile(r"'?([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?)\s?%?", re.IGNORECASE)
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")

MAX_SCORES = 2_000_000


class Score(NamedTuple):
    model: str
    group: str
    task: str
    date: Period | None
    score: float | None
    baseline: float | None = None
    verbatim: float | None = None


@dataclass(frozen=True)
class DatedScores:
    scores: list[Score]
    cutoffs: Mapping[str, Period]
    verbatim: Mapping[str, float] = field(default_factory=dict)
    """A count for a whole model, in place of the sum over its tasks."""


def read_scores(
    path: Path,
    columns: Mapping[str, str | None],
    models: Mapping[str, Model],
    cutoff: str | None = None,
    order: str | None = None,
    *,
    dated: bool = True,
) -> DatedScores:
    """A model's cutoff is `cutoff`, or else that of `models`, or else the file's own.

    Dates may be missing where there are verbatim counts: in the table, or elsewhere if not `dated`.
    """
    names = {role: (name,) if (name := columns.get(role)) else usual for role, usual in USUAL_COLUMNS.items()}
    scores, date_texts = [], []
    places: dict[str, str] = {}
    spellings: dict[str, str] = {}
    stated: dict[tuple[str, str], str] = {}  # where each model's cutoff is first written in each way
    rows = _rows(path, names, [name for name in columns.values() if name], dated)
    for row in with_progress(rows, "scores"):
        if row.index == MAX_SCORES:
            raise BadInput(f"{name_of(path)}: is over the limit of {MAX_SCORES:,} scores")
        at = {role: next((n for n in usual if n in row.values), usual[0]) for role, usual in names.items()}
        model = row.text(at["model"]).strip() if row.problem or at["model"] in row.values else stem_of(path)
        _check_name(model, row.place, spellings)
        figures = (_figure_in(row, at[role]) for role in ("score", "baseline", "verbatim"))
        scores.append(
            Score(model, row.text(at["group"]).strip(), row.text(at["task"]).strip(), None, *figures)
        )
        date_texts.append(_known_text(row, at["date"]))
        if text := date_texts[-1]:
            places.setdefault(text, row.place)
        if text := _known_text(row, at["cutoff"]):
            stated.setdefault((model, text), row.place)
    _check_scales(path, scores)
    scored = dict.fromkeys(score.model for score in scores)
    if cutoff:
        given = dict.fromkeys(scored, read_dates({cutoff: "the cutoff given"}, order)[cutoff])
    else:
        listed = [model for model in models.values() if model.model in scored]
        given = _cutoffs({(m.model, m.cutoff): m.place for m in listed if m.cutoff}, order)
    own = {key: place for key, place in stated.items() if key[0] not in given}
    cutoffs = _cutoffs(own, order) | given
    dates = read_dates(places, order)
    if dates and not cutoffs:
        raise BadInput(
            f"{name_of(path)}: no model has a cutoff. Add a `cutoff` column, a table of models "
            f"that names {shown(scores[0].model)}, or --cutoff DATE"
        )
    scores = [
        score._replace(date=dates.get(text or "")) for score, text in zip(scores, date_texts, strict=True)
    ]
    return DatedScores(scores, cutoffs)


def read_verbatim(path: Path) -> dict[str, float]:
    """From a table of `model` and `verbatim`, as `mathaudit probes` writes it."""
    counts: dict[str, float] = {}
    for row in read_rows(path, ["model", "verbatim"]):
        model, count = row.text("model").strip(), _figure_in(row, "verbatim")
        if count is not None and counts.setdefault(model, count) != count:
            raise BadInput(f"{row.place}: {shown(model)} already has another count")
    return counts


def _known_text(row: Row, column: str) -> str | None:
    text = row.text(column).strip()
    return None if text.lower() in _MISSING else text


def _figure_in(row: Row, column: str) -> float | None:
    """A number with a decimal point or comma, a percent (53.7% is 53.7), or a pass or fail (1 or 0)."""
    if (text := _known_text(row, column)) is None:
        return None
    if found := _FIGURE.fullmatch(text.replace("−", "-")):
        if _MAYBE_THOUSANDS.fullmatch(found[1]):
            raise BadInput(
                f"{row.place}: {column!r} holds {shown(text)}, whose comma may mark decimals or thousands; "
                "write a decimal point, or no mark"
            )
        if abs(figure := float(found[1].replace(",", "."))) <= MAX_FIGURE:
            return figure
    elif (passed := verdict_of(text)) is not None:
        return float(passed)
    raise BadInput(f"{row.place}: {column!r} holds {shown(text)}, not a score or a count")


def _rows(path: Path, names: Mapping[str, tuple[str, ...]], named: list[str], dated: bool) -> Iterator[Row]:
    optional = [name for usual in names.values() for name in usual]
    if uncompressed(path).suffix.lower() == ".json":
        first = next(read_rows(path, [], ["performances", "models"]))
        if len(first.values) == 2:
            return _leaderboard_rows(first, name_of(path), named)
    dates = [names["date"] + names["verbatim"]] if dated else []
    return read_rows(path, [*named, names["score"], *dates], optional)


def _leaderboard_rows(document: Row, file: str, required: list[str]) -> Iterator[Row]:
    """LiveCodeBench's scores as rows. The site gives a model's cutoff as its `release_date`."""
    performances, models = document.values["performances"], document.values["models"]
    if not _are_objects(performances) or not _are_objects(models):
        raise BadInput(
            f"{file}: `performances` and `models` must be lists of objects, as LiveCodeBench's are"
        )
    cutoffs = {str(model.get("model_repr")): model.get("release_date") for model in models}
    for index, fields in enumerate(performances):
        place = f"{file}, performance {index + 1}"
        if missing := [name for name in ("model", "date", *required) if name not in fields]:
            raise BadInput(f"{place}: has no field {missing[0]!r}")
        yield Row(index, place, {**fields, "cutoff": cutoffs.get(str(fields["model"]))})


def _are_objects(value: object) -> TypeGuard[list[dict[str, object]]]:
    return isinstance(value, list) and bool(value) and all(isinstance(entry, dict) for entry in value)


def _cutoffs(stated: Mapping[tuple[str, str], str], order: str | None) -> dict[str, Period]:
    periods = read_dates({text: place for (_, text), place in reversed([*stated.items()])}, order)
    cutoffs: dict[str, Period] = {}
    for (model, text), place in stated.items():
        if (earlier := cutoffs.setdefault(model, periods[text])) != periods[text]:
            raise BadInput(
                f"{place}: {shown(model)} has the cutoff {periods[text]} here, and {earlier} above"
            )
    return cutoffs


def _check_name(model: str, place: str, spellings: dict[str, str]) -> None:
    """Refuse a misspelt name or a spreadsheet's total, which would pass for one more model."""
    folded = normalize("NFKC", model).casefold().rstrip(".")
    if not folded or folded == ALL or is_summary(folded):
        raise BadInput(f"{place}: {shown(model)} is not the name of a model; name one, or remove the row")
    if (earlier := spellings.setdefault(folded, model)) != model:
        raise BadInput(
            f"{place}: the model {shown(model)} is spelled {shown(earlier)} above; use one spelling"
        )


def _check_scales(path: Path, scores: list[Score]) -> None:
    """Refuse percents against shares, which would beat every baseline or none."""
    top_score = max((score.score for score in scores if score.score is not None), default=None)
    if top_score is None:
        raise BadInput(f"{name_of(path)}: every score is empty")
    top_baseline = max(score.baseline or 0 for score in scores)
    if 0 < min(top_score, top_baseline) <= 1 < max(top_score, top_baseline):
        raise BadInput(
            f"{name_of(path)}: scores reach {top_score:g} and baselines {top_baseline:g}; "
            "give both as percents or both as shares"
        )
