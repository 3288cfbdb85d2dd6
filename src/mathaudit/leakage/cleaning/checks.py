"""The checks that need only the row itself, and so run on all cores: leaks, steps and answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mathaudit.grading.grader import gold_answer, grade
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.reasoning import without_thinking
from mathaudit.keys.golds import gold_remarks
from mathaudit.keys.remarks import quoted
from mathaudit.leakage.benchmark import SplitName, is_counted, is_train
from mathaudit.leakage.cleaning.duplicates import Fingerprint, fingerprint_of
from mathaudit.leakage.cleaning.examples import Example
from mathaudit.leakage.cleaning.results import Drop, Options, Reason
from mathaudit.leakage.corpus import Piece
from mathaudit.leakage.matcher.hits import Confidence
from mathaudit.leakage.scan import PieceHit, Searcher
from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.arithmetic.steps import MAX_SOLUTION, Verdict, explanation_of

NOTES = {
    "likely_leak": "with a leak that is only likely; --confidence likely drops them",
    "train_hit": "with a problem of a train split; --drop-train drops them",
    "no_solution": "with no solution to check; --solution-column names one",
    "no_step_decided": "in whose solution no step could be decided",
    "not_graded": "not graded, since the gold is missing or unreadable, or the comparison timed out",
}
# What sets of problems hold for a gold where there is none.
_NO_GOLDS = ("proof", "notfound")
_UNANSWERED = {Outcome.NO_ANSWER: "gives no answer", Outcome.CUT_OFF: "is cut off before its answer"}

ColumnHits = list[tuple[str | None, PieceHit]]


class Candidate(NamedTuple):
    """A row as the checks see it. One that cannot be read has a single piece, which says why."""

    pieces: list[Piece]
    example: Example


class Checked(NamedTuple):
    """A row has a fingerprint if it passed, and is still to be compared with the rows before it."""

    drop: Drop | None
    notes: Sequence[str] = ()
    fingerprint: Fingerprint | None = None

    @property
    def leaked(self) -> set[SplitName]:
        """The splits for which the row is dropped."""
        hits = self.drop.details.get("hits", ()) if self.drop else ()
        return {SplitName(hit["benchmark"], hit["split"]) for hit in hits}


@dataclass(frozen=True)
class Checker:
    options: Options
    searcher: Searcher | None
    names: Mapping[str, SplitName]

    def __call__(self, rows: Sequence[Candidate]) -> list[Checked]:
        found = self.searcher([piece for row in rows for piece in row.pieces]) if self.searcher else {}
        checked, first = [], 0
        for row in rows:
            hits = [
                (piece.column, piece_hit)
                for at, piece in enumerate(row.pieces, first)
                if at in found
                for piece_hit in found[at].piece_hits
            ]
            checked.append(self._checked(row, hits))
            first += len(row.pieces)
        return checked

    def _checked(self, row: Candidate, hits: ColumnHits) -> Checked:
        if problem := row.pieces[0].problem:
            return Checked(Drop(Reason.UNREAD, f"It cannot be read: {problem}.", {}))
        options, example = self.options, row.example
        notes: list[str] = []
        for finding in self._findings(example, hits):
            if isinstance(finding, Drop):
                return Checked(finding)
            notes.append(finding)
        fingerprint = fingerprint_of(example, options.one_per_question) if options.duplicates else None
        return Checked(None, sorted(set(notes)), fingerprint)

    def _findings(self, example: Example, hits: ColumnHits) -> Iterator[Drop | str]:
        """Reasons to drop the row, and keys of NOTES. Each check runs only when it is reached."""
        yield from _leaks(hits, self.options, self.names)
        if self.options.steps:
            yield from _steps(example)
        if self.options.answers:
            yield from _answer(example)


def _leaks(hits: ColumnHits, options: Options, names: Mapping[str, SplitName]) -> Iterator[Drop | str]:
    def doubt(pair: tuple[str | None, PieceHit]) -> tuple[bool, bool, float]:
        hit = pair[1].hit
        return is_train(names[hit.split].split), hit.confidence != Confidence.SURE, -hit.score

    leaks: dict[tuple[SplitName, int], dict[str, object]] = {}
    for column, found in sorted(hits, key=doubt):
        hit, name = found.hit, names[found.hit.split]
        if is_train(name.split) and not options.drop_train:
            yield "train_hit"
        elif not is_counted(hit, options.confidence):
            yield "likely_leak"
        else:
            fields = {field: getattr(hit, field) for field in ("item", "kind", "confidence", "score")}
            place = {"column": column, "excerpt": found.excerpt}
            leaks.setdefault((name, hit.item), name._asdict() | fields | place)
    if leaks:
        ((name, item), best), *others = leaks.items()
        more = f", and {len(others)} more" if others else ""
        evidence = f"It holds item {item} of {name} ({best['kind']}, {best['confidence']}){more}."
        yield Drop(Reason.LEAK, evidence, {"hits": list(leaks.values())})


def _steps(example: Example) -> Iterator[Drop | str]:
    is_decided = False
    for reply, solution in enumerate(example.solutions):
        # Hidden reasoning is where a model tries things and takes them back.
        said, _ = without_thinking(solution.replace("\r\n", "\n"))
        for step in read_steps(said, example.question) if len(said) <= MAX_SOLUTION else ():
            is_decided = is_decided or step.verdict in (Verdict.EXACT, Verdict.ROUNDED)
            if step.verdict is Verdict.WRONG:
                equation, expected, fault = explanation_of(step, said)
                details = {"step": step.text, "expected": expected, "column": example.source, "reply": reply}
                yield Drop(Reason.WRONG_STEP, f"{equation} is wrong: {fault}.", details)
    if not is_decided:
        yield "no_step_decided" if any(example.solutions) else "no_solution"


def _answer(example: Example) -> Iterator[Drop | str]:
    result = grade(example.gold, example.solutions[-1] if example.solutions else "")
    details = {"gold": example.gold, "answer": result.extracted, "outcome": result.outcome}
    details["reason"] = result.reason
    if result.correct:
        return
    gold = gold_answer(example.gold)
    if gold.lower() in _NO_GOLDS or any(remark.is_fault for remark in gold_remarks("", gold)):
        yield "not_graded"
    elif result.outcome is Outcome.WRONG:
        evidence = f"The solution answers {quoted(result.extracted or '')}, but the gold is {quoted(gold)}."
        yield Drop(Reason.WRONG_ANSWER, evidence, details)
    elif result.outcome in _UNANSWERED:
        yield Drop(Reason.MISSING_ANSWER, f"The solution {_UNANSWERED[result.outcome]}.", details)
    else:
        yield "not_graded"
