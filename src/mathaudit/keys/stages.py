"""What the key rules of the workflow run."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from mathaudit.grading.answer_forms import form_of, probe_forms
from mathaudit.io.store import connect, footer_of, stream
from mathaudit.keys.check import SolutionCheck, check_equations, check_solution, is_faulty, is_safe
from mathaudit.keys.corrections import corrections_of
from mathaudit.keys.items import solution_rows
from mathaudit.keys.review import signals_of
from mathaudit.keys.schemas import (
    CLASSES,
    CORRECTIONS,
    EQUATIONS,
    FINDINGS,
    ITEMS,
    PROBES,
    SHOTS,
    SIGNALS,
    STANDINGS,
    STEPS,
    WITNESSES,
)
from mathaudit.keys.shots import default_shots
from mathaudit.text.arithmetic.conservative import find_equations
from mathaudit.text.arithmetic.oracle import confirms
from mathaudit.text.arithmetic.steps import Equation, explanation_of


def shard_bounds(items: Path, shard: int, shards: int) -> dict[str, int]:
    """The shard's run of items, as the SQL parameters `first` and `stop`."""
    count = footer_of(items)["rows"]
    return {"first": count * shard // shards, "stop": count * (shard + 1) // shards}


def write_verdicts(
    checks: Iterable[tuple[int, SolutionCheck]], split: str, steps: Path, classes: Path
) -> None:
    with STEPS.writer(steps) as add_step, CLASSES.writer(classes) as add_class:
        for item, check in checks:
            form = "missing" if check.answer is None else form_of(check.answer)
            add_class((split, item, check.item_class, check.answer, form, check.answer_held))
            for number, step in enumerate(check.steps):
                kind, start, end, text, verdict, exact, witness = step[:7]
                as_read, _, fault = explanation_of(step) if witness else (None, None, None)
                value = None if exact is None else str(exact)
                add_step(
                    (split, item, number, kind, start, end, text, verdict, value, witness, as_read, fault)
                )


def ingest(raw: Path, items: Path, split: str, question_column: str | None, answer_column: str) -> None:
    with ITEMS.writer(items) as add:
        for row, question, solution in solution_rows(raw, question_column, answer_column):
            add((split, row.index, question, solution))


_ITEMS = Path(__file__).with_name("shard_items.sql")


def parse(items: Path, equations: Path, split: str, shard: int, shards: dict[str, int]) -> None:
    bounds = shard_bounds(items, shard, shards[split])
    with connect({"items": items}) as database, EQUATIONS.writer(equations) as add:
        for item, _, solution in stream(database, _ITEMS.read_text(), **bounds):
            for step, equation in enumerate(find_equations(solution)):
                add((split, item, step, *equation))


_EQUATIONS = Path(__file__).with_name("shard_equations.sql")


def evaluate(
    items: Path, equations: Path, steps: Path, classes: Path, split: str, shard: int, shards: dict[str, int]
) -> None:
    bounds = shard_bounds(items, shard, shards[split])
    with connect({"items": items, "equations": equations}) as database:
        checks = (
            (item, check_equations(solution, map(Equation._make, found)))
            for item, solution, found in stream(database, _EQUATIONS.read_text(), **bounds)
        )
        write_verdicts(checks, split, steps, classes)


def read_fully(
    items: Path,
    steps: Path,
    classes: Path,
    findings: Path,
    signals: Path,
    corrections: Path,
    standings: Path,
    split: str,
    shard: int,
    shards: dict[str, int],
) -> None:
    bounds = shard_bounds(items, shard, shards[split])
    with (
        connect({"items": items}) as database,
        FINDINGS.writer(findings) as add_finding,
        SIGNALS.writer(signals) as add_signal,
        CORRECTIONS.writer(corrections) as add_correction,
        STANDINGS.writer(standings) as add_standing,
    ):

        def checks() -> Iterator[tuple[int, SolutionCheck]]:
            for item, question, solution in stream(database, _ITEMS.read_text(), **bounds):
                check = check_solution(solution, question, "full")
                add_standing((split, item, len(check.steps), is_faulty(check), is_safe(check)))
                for f in check.findings:
                    values = _texts(f.printed, f.expected, f.corrected_answer)
                    add_finding((split, item, f.step, f.kind, *values, f.reason))
                for s in signals_of(question, solution, check):
                    add_signal((split, item, s.step, s.kind, s.weight, s.reason))
                for c in corrections_of(check, question):
                    values = _texts(c.printed, c.suggested, c.corrected_answer)
                    add_correction((split, item, c.step, c.kind, *values, c.reason))
                yield item, check

        write_verdicts(checks(), split, steps, classes)


def _texts(*values: object) -> list[str | None]:
    return [None if value is None else str(value) for value in values]


_WRONG_STEPS = Path(__file__).with_name("wrong_witnesses.sql")


def recheck(steps: list[Path], witnesses: Path) -> None:
    with connect({"steps": steps}) as database, WITNESSES.writer(witnesses) as add:
        for split, item, step, witness, exact in stream(database, _WRONG_STEPS.read_text()):
            add((split, item, step, witness, confirms(witness, exact)))


def probe_rules(probes: Path) -> None:
    _, *fields = PROBES.columns
    with PROBES.writer(probes) as add:
        for number, probe in enumerate(probe_forms()):
            add((number, *(getattr(probe, field) for field in fields)))


def draw_shots(train: Path, test: Path, shots: Path) -> None:
    with SHOTS.writer(shots) as add:
        for shot in default_shots(footer_of(train)["rows"], footer_of(test)["rows"]):
            add((shot.harness, "train", shot.train_item, shot.shown_to))
