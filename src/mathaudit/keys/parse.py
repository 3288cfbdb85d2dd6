"""Stage: find the equations of one shard of items."""

from pathlib import Path

from mathaudit.arithmetic.conservative import find_equations
from mathaudit.keys.schemas import EQUATIONS
from mathaudit.keys.shards import shard_bounds
from mathaudit.store.query import connect, stream

_QUERY = Path(__file__).with_name("shard_items.sql")


def parse(items: Path, equations: Path, split: str, shard: int, shards: dict[str, int]) -> None:
    bounds = shard_bounds(items, shard, shards[split])
    with connect({"items": items}) as database, EQUATIONS.writer(equations) as add:
        for item, _, solution in stream(database, _QUERY.read_text(), **bounds):
            for step, equation in enumerate(find_equations(solution)):
                add((split, item, step, *equation))
