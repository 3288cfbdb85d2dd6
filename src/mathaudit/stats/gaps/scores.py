"""Marks gathered into one score for each model and problem. Several replies to a problem are averaged."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import fmean

from mathaudit.errors import BadInput
from mathaudit.logs.exported import ORIGINAL
from mathaudit.stats.gaps.marks import Mark

UNNAMED_KIND = "variant"

_Marks = dict[int, list[bool]]


@dataclass
class Scores:
    """One model's."""

    model: str
    named: _Marks = field(default_factory=dict)
    """Originals that state their `original_id`."""
    numbered: dict[str, _Marks] = field(default_factory=dict)
    """The other problems that are no variants, by task."""
    varied: dict[str, dict[int, _Marks]] = field(default_factory=dict)
    """By kind, item and instance."""

    def originals(self) -> dict[int, float]:
        if not self.named and len(self.numbered) > 1:
            raise BadInput(
                f"the logs of {self.model} hold several tasks ({', '.join(self.numbered)}) on one side of "
                "the comparison; name only the logs of one"
            )
        return _means(self.named or next(iter(self.numbered.values()), {}))

    def variants(self, kind: str) -> dict[int, dict[int, float]]:
        return {item: _means(marks) for item, marks in self.varied[kind].items()}


def scores_of(marks: Iterable[Mark]) -> dict[str, Scores]:
    models: dict[str, Scores] = {}
    for reply, correct in marks:
        scores = models.get(reply.model) or models.setdefault(reply.model, Scores(reply.model))
        kind = reply.kind.lower() if reply.kind else ORIGINAL if reply.instance is None else UNNAMED_KIND
        if reply.original_id is None:
            problems, key = scores.numbered.setdefault(reply.task, {}), reply.item
        elif kind == ORIGINAL:
            problems, key = scores.named, reply.original_id
        else:
            problems = scores.varied.setdefault(kind, {}).setdefault(reply.original_id, {})
            key = reply.instance or 0
        problems.setdefault(key, []).append(correct)
    return dict(sorted(models.items()))


def _means(marks: Mapping[int, list[bool]]) -> dict[int, float]:
    return {key: fmean(each) for key, each in marks.items()}
