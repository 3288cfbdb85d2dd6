"""Stage: check one shard of items with the full reader, and follow their numbers."""

from collections.abc import Iterator
from pathlib import Path

from mathaudit.keys.check import check_solution
from mathaudit.keys.corrections import corrections_of
from mathaudit.keys.review import signals_of
from mathaudit.keys.schemas import CORRECTIONS, FINDINGS, SIGNALS, STANDINGS
from mathaudit.keys.shards import shard_bounds
from mathaudit.keys.solution_check import SolutionCheck
from mathaudit.keys.standing import is_faulty, is_safe
from mathaudit.keys.verdict_files import write_verdicts
from mathaudit.store.query import connect, stream

_QUERY = Path(__file__).with_name("shard_items.sql")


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
            for item, question, solution in stream(database, _QUERY.read_text(), **bounds):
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
