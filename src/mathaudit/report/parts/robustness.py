"""Does the score survive?"""

from collections.abc import Callable, Iterator

from mathaudit.report.part import Part, Tables

# In the report's order. Each says nothing where its tables have no rows.
_TELLERS: list[Callable[[Tables], Iterator[str]]] = []


def _headlines(tables: Tables) -> Iterator[str]:
    for tell in _TELLERS:
        yield from tell(tables)


ROBUSTNESS = Part(
    "Does the score survive?",
    sections={},
    headlines=_headlines,
    caveats=[],
    figures=[],
)
