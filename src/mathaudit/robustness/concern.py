"""The summary's answer on whether the score survives."""

from collections.abc import Iterator
from operator import itemgetter
from statistics import median

from mathaudit.grading.points import Row, grouped
from mathaudit.report.concern import Advice, Concern, Level, Stake, concern_of
from mathaudit.report.part import Tables
from mathaudit.robustness.results import ALL, TWIN
from mathaudit.robustness.sentences import Rows, higher_before
from mathaudit.text.phrases import counted, signed, some

MEASURE_IT = Advice(
    "Measure it on your own model: make new versions of the items, run the model on both, and give its logs "
    "to mathaudit gap. This works for word problems, and seldom for competition mathematics.",
    "mathaudit vary FILE --output variants.jsonl",
)
_QUOTE_BOTH = Advice(
    "For the models that fall, quote the score on the new problems too. A fall does not prove that a model "
    "saw the test items, since new ones may be harder.",
    table="model_gaps",
)
_KINDS = {
    "names": "the items with new names",
    "numbers": "the items with new numbers",
    "both": "the items with new names and numbers",
    "noop": "the items with an irrelevant clause",
    "longer": "the items with more steps",
}


class Comparison:
    """The models' gaps to one twin, or to one kind of variant."""

    def __init__(self, name: str, against: str, tables: Tables) -> None:
        self.name, self._against, self._tables = name, against, tables
        self.gaps = self.rows("model_gaps")
        self.is_tested = self.gaps[0]["significant"] is not None
        self.significant = [row for row in self.gaps if row["significant"] and row["gap"] > 0]
        self.median = float(median(row["gap"] for row in self.gaps))
        new = "new problems" if against == TWIN else _KINDS.get(against, f"variants of the kind {against}")
        self.subject = f"{new} ({name})"

    def rows(self, table: str) -> list[Row]:
        rows = (row for row in self._tables.rows(table) if row["comparison"] == self.name)
        return [row for row in rows if (row.get("against") or row.get("kind", TWIN)) == self._against]

    def falls(self) -> str:
        lower = some(sum(row["gap"] > 0 for row in self.gaps), "scores", "score")
        said = f"Of {counted(len(self.gaps), 'model')}, {lower} lower on {self.subject}"
        if self.is_tested and any(row["gap"] > 0 for row in self.gaps):
            said += f", and the fall is significant (beyond chance) for {len(self.significant) or 'none'}"
        if credit := self._tables.credits.get(self.name):
            return f"{said}. These scores were not measured here: they are from “{credit}”."
        return f"{said}."

    def extent(self) -> str:
        worst = max(self.gaps, key=itemgetter("gap"))
        if not self.gaps[1:]:
            return f"The fall is {worst['gap']:.2f} points."
        largest = f"{worst['gap']:.2f} ({worst['model']})"
        return f"Over all of them the median fall is {self.median:.2f} points, and the largest {largest}."

    def stake(self) -> Stake:
        if not self.is_tested:
            why = "Only these differences are given, with no interval, so the concern rests on the median."
            said = f"{self.extent()} {why}"
            whose = ", as others measured it" if self.name in self._tables.credits else ""
            return Stake(self.median, f"a median of {self.median:.2f} points{whose}", said)
        tests = {
            row["model"]: row for row in self.rows("twin_gaps" if self._against == TWIN else "variant_gaps")
        }
        if not self.significant:
            highs = [row["high"] for row in tests.values() if row["high"] is not None]
            allowed = f", but the intervals allow one of up to {max(highs):.1f} points" if highs else ""
            return Stake(0, "", f"No fall is significant{allowed}.")
        worst = max((tests[row["model"]] for row in self.significant), key=itemgetter("gap"))
        interval = "" if worst["low"] is None else f" (interval {worst['low']:.1f} to {worst['high']:.1f})"
        said = (
            f"The largest significant fall is that of {worst['model']}: {worst['gap']:.1f} points{interval}."
        )
        return Stake(worst["gap"], f"up to {worst['gap']:.1f} points", said)

    @property
    def found(self) -> bool:
        return bool(self.significant) if self.is_tested else any(row["gap"] > 0 for row in self.gaps)


def comparisons_of(tables: Tables) -> list[Comparison]:
    pairs = grouped(tables.rows("model_gaps"), "comparison", "against")
    return [Comparison(name, against, tables) for name, against in pairs]


def _fair(tables: Tables) -> list[Comparison]:
    """The gravest first. Variants with added steps are meant to be harder, so a fall there is no concern."""
    fair = (each for each in comparisons_of(tables) if not each.rows("added_steps"))
    return sorted(fair, key=lambda each: (each.stake().points, each.found), reverse=True)


def _cutoffs(tables: Tables) -> dict[str, list[Row]]:
    """Each benchmark's tests of single models on all its tasks."""
    rows = (row for row in tables.rows("cutoff_scores") if row["group"] == ALL != row["model"])
    return grouped([row for row in rows if row["p_value"] is not None], "benchmark")


def finding(tables: Tables) -> str:
    return " ".join(_findings(tables)) or _no_scores(tables)


def _findings(tables: Tables) -> Iterator[str]:
    if fair := _fair(tables):
        yield fair[0].falls()
        if fair[1:]:
            yield f"That is the gravest of {len(fair):,} comparisons."
    for name, rows in _cutoffs(tables).items():
        higher = some(len(higher_before(rows)), "scores", "score")
        yield (
            f"Of {counted(len(rows), 'model')} tested on {name}, {higher} significantly higher on the tasks "
            "from before the end of training than on later ones."
        )


def _no_scores(tables: Tables) -> str:
    said = "No model's score was compared with its score on new problems of the same difficulty."
    if not (rows := tables.rows("twin_measures")):
        return said
    sets = counted(len({row["twin"] for row in rows}), "set")
    differing = len({row["twin"] for row in rows if row["verdict"] == "differs"})
    return (
        f"{said} Of {sets} of new problems, {some(differing, 'is', 'are')} shown to differ from the original."
    )


def concern(tables: Tables) -> Concern:
    gravest, cutoffs = _fair(tables)[:1], _cutoffs(tables)
    if not (gravest or cutoffs):
        return Concern(Level.NOT_CHECKED, advice=[MEASURE_IT])
    drops = {name: higher for name, rows in cutoffs.items() if (higher := higher_before(rows))}
    stakes = [*(each.stake() for each in gravest), *(_drop(tables, *entry) for entry in drops.items())]
    advice = []
    if fell := any(each.found for each in gravest):
        advice.append(_QUOTE_BOTH)
    if drops:
        text = "Score each model only on tasks from after its training ended."
        advice.append(Advice(text, table="cutoff_scores"))
    if any(each.name in tables.credits for each in gravest):
        advice.append(MEASURE_IT)
    return concern_of(stakes, advice, found=fell or bool(drops))


def _drop(tables: Tables, name: str, higher: Rows) -> Stake:
    """Scores that are all shares are put in points."""
    rows = [row for row in tables.rows("cutoff_scores") if row["benchmark"] == name]
    unit = 1 if any((row[side] or 0) > 1 for row in rows for side in ("before_mean", "after_mean")) else 100
    worst = max(higher, key=itemgetter("drop"))
    points = unit * worst["drop"]
    said = f"On {name}, {worst['model']} loses most on the later tasks: {points:.1f} points."
    if worst["control_models"]:
        older, move = counted(worst["control_models"], "model"), signed(-unit * worst["control_drop"])
        said += f" On those tasks, the mean score of {older} too old to have seen any task moves by {move}."
    return Stake(points, f"up to {points:.1f} points", said)
