"""Stage: decide the equations of one shard with the conservative reader, and class its items."""

from pathlib import Path

from mathaudit.arithmetic.steps import Equation
from mathaudit.keys.shards import shard_bounds
from mathaudit.keys.solution_check import check_equations
from mathaudit.keys.verdict_files import write_verdicts
from mathaudit.store.query import connect, stream

_QUERY = Path(__file__).with_name("shard_equations.sql")


def evaluate(
    items: Path, equations: Path, steps: Path, classes: Path, split: str, shard: int, shards: dict[str, int]
) -> None:
    bounds = shard_bounds(items, shard, shards[split])
    with connect({"items": items, "equations": equations}) as database:
        checks = (
            (item, check_equations(solution, map(Equation._make, found)))
            for item, solution, found in stream(database, _QUERY.read_text(), **bounds)
        )
        write_verdicts(checks, split, steps, classes)
