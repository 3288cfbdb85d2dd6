"""One score for each model and problem, from logs or a table of verdicts. Several replies are averaged."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.joining import joined
from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import ORIGIN_FIELDS, ORIGINAL, Reply, Variation, with_origin
from mathaudit.grading.logs.format import Items
from mathaudit.grading.logs.parts import PartNumbers
from mathaudit.grading.logs.read import has_column, inspect_log
from mathaudit.grading.logs.tables import UNNAMED_TASK, named_columns
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.regrade import ANSWERED, Log, Request, regraded
from mathaudit.grading.rules import OURS
from mathaudit.io.formats import faults_of, is_pipe
from mathaudit.io.rows import columns_of, is_table, read_rows
from mathaudit.io.terminal import with_progress
from mathaudit.robustness.results import UNNAMED_KIND

_UNJUDGED = (Outcome.UNREADABLE_GOLD, Outcome.TIMED_OUT)
_LABELS = ("model", "task", "benchmark", "rule", "item", "id")


class ScoredReply(NamedTuple):
    reply: Reply
    correct: bool | None
    answer: str | None = None
    """What our grader took as its answer: empty if it found none, and None if only a verdict is given."""


def scored_replies(
    logs: Sequence[Log], rule: str, jobs: int | None, warnings: list[str], only: set[int] | None = None
) -> Iterator[ScoredReply]:
    """Each reply and whether it is right. One that cannot be judged is left out and counted in `warnings`.

    `only` keeps the replies to those items and to their variants.
    """
    unjudged: Counter[str] = Counter()
    numbers: dict[str, PartNumbers] = {}
    met: set[int] = set()

    def is_wanted(reply: Reply) -> bool:
        met.add(item := reply.item if reply.original_id is None else reply.original_id)
        return only is None or item in only

    for log in joined(logs):
        judged = (
            (each for each in _verdicts(log) if is_wanted(each.reply))
            if _holds_only_verdicts(log)
            else _graded(filter(is_wanted, log.replies(numbers)), rule, jobs)
        )
        for scored in with_progress(judged, "replies"):
            if scored.correct is None:
                unjudged[scored.reply.model] += 1
            else:
                yield scored
    if only and (absent := only - met):
        if absent == only:
            raise BadInput("the logs hold no reply to an item that --items lists")
        warnings.append(f"Listed items that the logs lack: {len(absent):,} of {len(only):,}.")
    warnings += [
        f"Replies of {model} left out, since they could not be judged: {count:,}."
        for model, count in unjudged.items()
    ]


def _graded(replies: Iterable[Reply], rule: str, jobs: int | None) -> Iterator[ScoredReply]:
    # A model's originals and variants come in separate files, which are scored together.
    replies = (reply._replace(model=reply.run_of or reply.model) for reply in replies)
    with closing(regraded(replies, Request((rule,), for_tables=False), jobs)) as results:
        for graded in results:
            grade, ours = graded.rulings[rule].grade, graded.rulings[OURS].grade
            answer = (ours.outcome in ANSWERED and ours.extracted) or ""
            yield ScoredReply(graded.reply, None if grade.outcome in _UNJUDGED else grade.correct, answer)


def _holds_only_verdicts(log: Log) -> bool:
    path = log.path
    with faults_of(path):
        if log.response_column or not (is_pipe(path) or is_table(path)) or inspect_log(path):
            return False
    columns = columns_of(path)
    if has_column(columns, log.gold_column or "gold") and has_column(columns, "response"):
        return False
    has_verdicts = has_column(columns, log.verdict_column or "correct")
    if not has_verdicts and (has_column(columns, "twin") or has_column(columns, "gap")):
        raise BadInput(f"{path}: holds scores, not replies; name it with --accuracies or --differences")
    return has_verdicts


def _verdicts(log: Log) -> Iterator[ScoredReply]:
    items, first_rule, first_model = Items(), None, None
    named = named_columns(log.verdict_column or "correct", log.id_column, log.model_column)
    for row in read_rows(log.path, [*named.values()], [*_LABELS, *ORIGIN_FIELDS]):
        said = {name: row.text(named.get(name, name)).strip() or None for name in ("correct", *_LABELS)}
        correct = fields.verdict_of(said["correct"])
        if said["correct"] and correct is None:
            held = fields.shown(said["correct"])
            raise BadInput(f"{row.place}: {named['correct']!r} holds {held}; write true or false")
        if said["rule"] != (first_rule := first_rule or said["rule"]):
            raise BadInput(f"{row.place}: the table holds the verdicts of several rules; keep those of one")
        if log.model and said["model"] != (first_model := first_model or said["model"]):
            raise BadInput(f"{row.place}: holds several models, so they cannot all be named {log.model!r}")
        if (model_column := named.get("model", "model")) in row.values and not (said["model"] or log.model):
            raise BadInput(f"{row.place}: {model_column!r} is empty")
        task = said["task"] or said["benchmark"] or UNNAMED_TASK
        model = log.model or said["model"] or fields.stem_of(log.path)
        with fields.faults_at(row.place, "a row of verdicts"):
            for name in ("original_id", "instance"):
                if row.text(name).strip():
                    fields.item_number(row.values[name], name)
            item = items.number(task, said["item"], said["id"], row.index)
            reply = with_origin(Reply(item, 0, "", "", model, task), row.values)
        yield ScoredReply(reply, correct)


@dataclass(slots=True)
class Problem:
    """One model's replies to an original or a variant."""

    instance: int
    variation: Variation
    solution: str
    verdicts: list[bool] = field(default_factory=list)
    wrong_answers: list[str] = field(default_factory=list)
    has_answers: bool = True
    """False if a reply is known only by its verdict."""

    @property
    def score(self) -> float:
        return fmean(self.verdicts)


class Pair(NamedTuple):
    original: Problem
    variants: list[Problem]


Pairs = dict[int, Pair]
"""By item."""


@dataclass
class Scores:
    """One model's verdicts, by problem."""

    model: str
    named: dict[int, Problem] = field(default_factory=dict)
    """Originals that state their `original_id`."""
    numbered: dict[str, dict[int, Problem]] = field(default_factory=dict)
    """The other problems that are no variants, by task."""
    varied: dict[str, dict[int, dict[tuple[int, int], Problem]]] = field(default_factory=dict)
    """By kind, by item, and by instance and added steps."""

    def originals(self) -> dict[int, float]:
        return {item: problem.score for item, problem in self._originals().items()}

    def _originals(self) -> dict[int, Problem]:
        if not self.named and len(self.numbered) > 1:
            raise BadInput(
                f"the logs of {self.model} hold several tasks ({', '.join(self.numbered)}) on one side of "
                "the comparison; name only the logs of one"
            )
        return self.named or next(iter(self.numbered.values()), {})

    def pairs(self, kind: str) -> Pairs:
        """The items with a score on both sides, in an order that the logs' does not change."""
        originals = self._originals()
        return {
            item: Pair(originals[item], [variants[key] for key in sorted(variants)])
            for item, variants in sorted(self.varied[kind].items())
            if item in originals
        }


def scores_of(replies: Iterable[ScoredReply]) -> dict[str, Scores]:
    """Sort replies by model, and then into originals and variants."""
    models: dict[str, Scores] = {}
    for reply, correct, answer in replies:
        scores = models.get(reply.model) or models.setdefault(reply.model, Scores(reply.model))
        problem = _problem_of(reply, scores)
        problem.verdicts.append(bool(correct))
        problem.has_answers &= answer is not None
        if answer and not correct:
            problem.wrong_answers.append(answer)
    return dict(sorted(models.items()))


def _problem_of(reply: Reply, scores: Scores) -> Problem:
    kind = reply.kind.lower() if reply.kind else ORIGINAL if reply.instance is None else UNNAMED_KIND
    new = Problem(reply.instance or 0, reply.variation, reply.solution)
    if reply.original_id is None:
        return scores.numbered.setdefault(reply.task, {}).setdefault(reply.item, new)
    if kind == ORIGINAL:
        return scores.named.setdefault(reply.original_id, new)
    variants = scores.varied.setdefault(kind, {}).setdefault(reply.original_id, {})
    return variants.setdefault((new.instance, new.variation.added_steps), new)
