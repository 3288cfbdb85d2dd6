"""The ways to score the shared items: by each rule, on revised keys, and without some items."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.decisions import item_in
from mathaudit.grading.labels import Label, Original, digest_of, is_same, read_labels
from mathaudit.grading.listed import COLUMNS, rows_about
from mathaudit.grading.logs.fields import RECORDED, verdict_of
from mathaudit.grading.regrade import Graded
from mathaudit.grading.relabelling import is_correct_on
from mathaudit.grading.rules import OURS
from mathaudit.io.rows import Row, read_rows
from mathaudit.io.terminal import notify
from mathaudit.keys.votes import plain_question
from mathaudit.robustness.comparison.pairing import Shared

REVISED, NO_SUSPECTS, NO_LEAKS, LISTED = "revised keys", "without suspects", "without leaks", "listed items"
# A rule that accepts less of what we accept looks for a form that the replies were not asked for.
_LEAST_ACCEPTED = Fraction(1, 10)

Originals = Mapping[int, Original]


class Check(NamedTuple):
    """Each run's share of right replies to each item."""

    name: str
    scores: dict[int, list[Fraction]]
    fits: bool = True

    def only(self, name: str, items: Container[int]) -> "Check":
        return Check(name, {item: scores for item, scores in self.scores.items() if item in items})


def _scored(name: str, shared: Shared, verdict: Callable[[int, int, Graded], bool | None]) -> Check:
    """`verdict` takes a run's place, an item and a reply. An item counts if all its replies have one."""
    scores = {}
    for item in shared.graded[0]:
        runs = [[verdict(run, item, each) for each in items[item]] for run, items in enumerate(shared.graded)]
        if not any(None in verdicts for verdicts in runs):
            scores[item] = [Fraction(verdicts.count(True), len(verdicts)) for verdicts in runs]
    return Check(name, scores)


def by_rule(shared: Shared, rule: str) -> Check:
    return _scored(rule, shared, lambda run, item, graded: graded.rulings[rule].grade.correct)


def as_recorded(shared: Shared) -> Iterator[Check]:
    """Each kind of verdict that all logs record or, where their harnesses differ, each log's first."""
    kinds = [
        list(
            dict.fromkeys(
                kind for replies in run.values() for each in replies for kind in each.reply.recorded
            )
        )
        for run in shared.graded
    ]
    common = {
        f"{RECORDED}:{kind}" if not kind.startswith(RECORDED) else kind: [kind] * len(kinds)
        for kind in kinds[0]
        if all(kind in others for others in kinds)
    }
    if all(kinds):
        for name, chosen in (common or {RECORDED: [own[0] for own in kinds]}).items():
            yield _scored(name, shared, partial(_recorded, chosen))


def _recorded(kinds: Sequence[str], run: int, item: int, graded: Graded) -> bool | None:
    return graded.reply.recorded.get(kinds[run])


def with_fit(check: Check, ours: Check) -> Check:
    """A rule fits unless it accepts next to none of some run's replies."""
    totals = (
        map(sum, zip(*(each.scores[item] for item in check.scores), strict=True)) for each in (check, ours)
    )
    return check._replace(
        fits=all(theirs >= _LEAST_ACCEPTED * own for theirs, own in zip(*totals, strict=True))
    )


def on_revised_keys(shared: Shared, file: Path, originals: Originals) -> Check:
    join = read_labels(file, needs_keys=True).join(_as_published(shared, originals))
    if join.misfit:
        raise BadInput(
            f"{file}: does not fit these runs: {join.misfit}. Logs with no questions need --originals"
        )
    if join.remark:
        notify(f"warning: {join.remark}")
    return _scored(REVISED, shared, partial(_on_label, join.labels))


def _on_label(labels: Mapping[int, Label], run: int, item: int, graded: Graded) -> bool | None:
    grade = graded.rulings[OURS].grade
    return is_correct_on(labels[item], graded.reply.gold, grade.outcome, grade.extracted)


def _as_published(shared: Shared, originals: Originals) -> dict[int, Original]:
    """Each item's gold and question, which comes from the benchmark's file where no log holds it."""
    found = {}
    for item in shared.graded[0]:
        replies = shared.replies_to(item)
        question = min((reply.question for reply in replies if reply.question), key=len, default="")
        found[item] = Original(digest_of(question), replies[0].gold)
        if not question and item in originals and is_same(originals[item].key, replies[0].gold):
            found[item] = originals[item]
    return found


def suspect_items(shared: Shared, file: Path) -> set[int]:
    """The shared items that `mathaudit suspects` lists, known by their question, or else number and gold."""
    asking: dict[str, list[int]] = {}
    for item in shared.graded[0]:
        for reply in shared.replies_to(item):
            asking.setdefault(plain_question(reply.question), []).append(item)
    found, rows = set(), _rows(file, ["question", "gold"])
    for row in rows:
        item, question, gold = _item(row), plain_question(row.text("question")), row.text("gold")
        if question and question in asking:
            found.update(asking[question])
        elif item in shared.graded[0]:
            reply = shared.replies_to(item)[0]
            asked = plain_question(reply.question)
            if (question in asked or asked in question) and (not gold or is_same(reply.gold, gold)):
                found.add(item)
    if rows and not found:
        raise BadInput(f"{file}: lists none of the runs' shared items, by question or by number and gold")
    return found


def leaked_items(shared: Shared, file: Path, originals: Originals) -> set[int]:
    """The shared items that `mathaudit scan` found. A related problem or a training item is no leak."""
    rows = [row for row in _own_rows(shared, file, ["leak"]) if verdict_of(row.text("leak")) is not False]
    if len(splits := {row.text("split").strip().lower() for row in rows}) > 1:
        raise BadInput(f"{file}: has leaks in {len(splits)} splits; scan against the runs' split alone")
    return _numbered(shared, file, rows, originals)


def listed_items(shared: Shared, file: Path, originals: Originals) -> set[int]:
    return _numbered(shared, file, _own_rows(shared, file, []), originals)


def _own_rows(shared: Shared, file: Path, optional: Sequence[str]) -> list[Row]:
    return rows_about(shared.runs[0].benchmark, _rows(file, [*optional, *COLUMNS]), file)


def _numbered(shared: Shared, file: Path, rows: Sequence[Row], originals: Originals) -> set[int]:
    """The shared items that rows name by their number in the benchmark's file."""
    numbers = set(map(_item, rows))
    if originals:
        questions = {originals[number].question for number in numbers if number in originals}
        published = _as_published(shared, originals)
        known = {original.question for original in originals.values()}
        if 2 * sum(original.question in known for original in published.values()) < len(published):
            raise BadInput("--originals lacks most of the runs' items")
        return {item for item, original in published.items() if original.question in questions}
    if any(reply.item != item for item in shared.graded[0] for reply in shared.replies_to(item)):
        raise BadInput(
            f"{file}: names items by number, and the runs number them differently; "
            "give the benchmark's file as --originals"
        )
    return numbers


def _rows(file: Path, optional: Sequence[str]) -> list[Row]:
    try:
        return list(read_rows(file, ["item"], optional))
    except BadInput as error:
        if str(error).endswith((": has no rows", ": is empty")):  # The search found nothing.
            notify(f"{file}: lists no item")
            return []
        raise


def _item(row: Row) -> int:
    if (item := item_in(row)) is None:
        raise BadInput(f"{row.place}: 'item' is empty")
    return item
