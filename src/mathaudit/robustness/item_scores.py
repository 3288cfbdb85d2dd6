"""One score for each model and problem, from logs or a table of verdicts. Several replies are averaged."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from statistics import fmean

from mathaudit.errors import BadInput
from mathaudit.grading.joining import joined
from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import ORIGIN_FIELDS, ORIGINAL, Reply, with_origin
from mathaudit.grading.logs.format import Items
from mathaudit.grading.logs.parts import PartNumbers
from mathaudit.grading.logs.read import has_column, inspect_log
from mathaudit.grading.logs.tables import UNNAMED_TASK, named_columns
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.regrade import Log, Request, regraded
from mathaudit.io.formats import faults_of, is_pipe
from mathaudit.io.rows import columns_of, is_table, read_rows
from mathaudit.io.terminal import with_progress
from mathaudit.robustness.results import UNNAMED_KIND

ScoredReply = tuple[Reply, bool]

_UNJUDGED = (Outcome.UNREADABLE_GOLD, Outcome.TIMED_OUT)
_LABELS = ("model", "task", "benchmark", "rule", "item", "id")

_Verdicts = dict[int, list[bool]]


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
            (each for each in _verdicts(log) if is_wanted(each[0]))
            if _holds_only_verdicts(log)
            else _graded(filter(is_wanted, log.replies(numbers)), rule, jobs)
        )
        for reply, correct in with_progress(judged, "replies"):
            if correct is None:
                unjudged[reply.model] += 1
            else:
                yield reply, correct
    if only and (absent := only - met):
        if absent == only:
            raise BadInput("the logs hold no reply to an item that --items lists")
        warnings.append(f"Listed items that the logs lack: {len(absent):,} of {len(only):,}.")
    warnings += [
        f"Replies of {model} left out, since they could not be judged: {count:,}."
        for model, count in unjudged.items()
    ]


def _graded(replies: Iterable[Reply], rule: str, jobs: int | None) -> Iterator[tuple[Reply, bool | None]]:
    # A model's originals and variants come in separate files, which are scored together.
    replies = (reply._replace(model=reply.run_of or reply.model) for reply in replies)
    with closing(regraded(replies, Request((rule,), for_tables=False), jobs)) as results:
        for graded in results:
            grade = graded.rulings[rule].grade
            yield graded.reply, None if grade.outcome in _UNJUDGED else grade.correct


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


def _verdicts(log: Log) -> Iterator[tuple[Reply, bool | None]]:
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
        yield reply, correct


@dataclass
class Scores:
    """One model's verdicts, by problem."""

    model: str
    named: _Verdicts = field(default_factory=dict)
    """Originals that state their `original_id`."""
    numbered: dict[str, _Verdicts] = field(default_factory=dict)
    """The other problems that are no variants, by task."""
    varied: dict[str, dict[int, _Verdicts]] = field(default_factory=dict)
    """By kind, item and instance."""

    def originals(self) -> dict[int, float]:
        if not self.named and len(self.numbered) > 1:
            raise BadInput(
                f"the logs of {self.model} hold several tasks ({', '.join(self.numbered)}) on one side of "
                "the comparison; name only the logs of one"
            )
        return _means(self.named or next(iter(self.numbered.values()), {}))

    def variants(self, kind: str) -> dict[int, dict[int, float]]:
        return {item: _means(verdicts) for item, verdicts in self.varied[kind].items()}


def scores_of(replies: Iterable[ScoredReply]) -> dict[str, Scores]:
    """Sort replies by model, and then into originals and variants."""
    models: dict[str, Scores] = {}
    for reply, correct in replies:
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


def _means(verdicts: Mapping[int, list[bool]]) -> dict[int, float]:
    return {key: fmean(each) for key, each in verdicts.items()}
