"""Stage: SymPy checks every step that a reader called wrong."""

from pathlib import Path

from mathaudit.arithmetic.oracle import confirms
from mathaudit.keys.schemas import WITNESSES
from mathaudit.store.query import connect, stream

_QUERY = Path(__file__).with_name("wrong_witnesses.sql")


def recheck(steps: list[Path], witnesses: Path) -> None:
    with connect({"steps": steps}) as database, WITNESSES.writer(witnesses) as add:
        for split, item, step, witness, exact in stream(database, _QUERY.read_text()):
            add((split, item, step, witness, confirms(witness, exact)))
