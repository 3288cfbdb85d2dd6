"""Print what `mathaudit compare` found, as a summary or as rows."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from mathaudit.io.escape import terminal_text
from mathaudit.io.terminal import grid, notify
from mathaudit.io.write import byte_writer, write_rows
from mathaudit.robustness.comparison.results import Difference, RunComparison
from mathaudit.robustness.comparison.sentences import size_sentence
from mathaudit.text.phrases import counted, listed

_WIDTH = 110
_SHOWN_ITEMS = 40
_DIGITS = {"p": ".2g", "p_holm": ".2g"}
_FIGURES = ("only_a", "only_b", "difference", "low", "high", "p")
_TESTS = {
    "mcnemar": "McNemar's exact test",
    "sign-flip": "a sign-flip test of the items' mean scores",
    "bounded-mean": "Gaffke's test of the items' mean scores",
}


def print_comparison(found: RunComparison, row_format: str, output: Path | None) -> None:
    if row_format == "table":
        paragraphs = _two_runs(found) if len(found.ranks) == 2 else _ranking(found)
        with byte_writer(output) as write:
            write(("\n\n".join([*paragraphs, _wrapped(found.conclusion)]) + "\n").encode())
        return
    ranks = {rank.run: rank._asdict() for rank in found.ranks}
    rows = [
        row._asdict()
        | {
            f"{name}_{side}": ranks[run][name]
            for side, run in (("a", row.a), ("b", row.b))
            for name in ("unshared", "rank", "rank_low", "rank_high")
        }
        for row in found.rows
    ]
    write_rows(rows, list(rows[0]), row_format, output)
    notify(found.conclusion)


def _two_runs(found: RunComparison) -> Iterator[str]:
    first = found.rows[0]
    yield "\n".join([terminal_text(f"A: {first.a}"), terminal_text(f"B: {first.b}"), _items(found)])
    columns = ["check", "items", "score_a", "score_b", *_FIGURES, "better"]
    yield grid([row._asdict() | {"better": _better(row)} for row in found.rows], columns, _DIGITS)
    legend = (
        f"The difference is A less B, in points; low and high bound its {_level(found)} interval. "
        f"p is two-sided, by {_tests(found.rows)}. The first row is by our grader."
    )
    if not all(row.fits for row in found.rows):
        legend += " A rule with no fit accepts next to none of a run's right replies, and decides nothing."
    yield _wrapped(legend)
    lead = "Only {} gets right" if first.test == "mcnemar" else "{} is right more often on"
    yield "\n".join(
        _wrapped(f"{lead.format(side)}: {_numbers(items)}")
        for side, items in (("A", first.only_a_items), ("B", first.only_b_items))
    )
    yield _wrapped(size_sentence(first))


def _better(row: Difference) -> str | None:
    if not row.fits:
        return "no fit"
    return {row.a: "A", row.b: "B"}[row.better] if row.better else None


def _numbers(items: Sequence[int]) -> str:
    more = f" and {len(items) - _SHOWN_ITEMS:,} more (--format jsonl has all)" * (len(items) > _SHOWN_ITEMS)
    shown = ", ".join(map(str, items[:_SHOWN_ITEMS]))
    return f"{'item' if len(items) == 1 else 'items'} {shown}{more}" if items else "no item"


def _ranking(found: RunComparison) -> Iterator[str]:
    ours = {(row.a, row.b): row for row in found.rows if row.check == found.rows[0].check}
    neighbours = [ours[above.run, below.run] for above, below in pairwise(found.ranks)]
    yield _items(found)
    yield grid([rank._asdict() for rank in found.ranks], ["rank", "run", "score", "rank_low", "rank_high"])
    rows = [row._asdict() | {"told_apart": row.significant} for row in neighbours]
    yield "Neighbours\n" + grid(rows, ["a", "b", "difference", "p", "p_holm", "told_apart"], _DIGITS)
    yield _wrapped(
        f"With {_level(found)} confidence, every run's true rank lies between its low and high. "
        f"The difference is in points. p is two-sided, by {_tests(neighbours)}; "
        f"p holm is corrected by Holm's method for all {len(ours):,} pairs. "
        f"{sum(not row.significant for row in neighbours):,} of {len(neighbours):,} pairs of neighbours "
        "cannot be told apart."
    )


def _items(found: RunComparison) -> str:
    unshared = [f"{rank.unshared:,} of {rank.run}" for rank in found.ranks if rank.unshared]
    rest = f"left out as unshared: {listed(unshared)}" if unshared else "none is unshared"
    return _wrapped(f"{found.benchmark}: {counted(found.rows[0].items, 'shared item')}; {rest}.")


def _level(found: RunComparison) -> str:
    return f"{100 * (1 - found.alpha):g}%"


def _tests(rows: Sequence[Difference]) -> str:
    return " or ".join(dict.fromkeys(_TESTS[row.test] for row in rows if row.fits))


def _wrapped(text: str) -> str:
    return textwrap.fill(terminal_text(text), _WIDTH, break_long_words=False, break_on_hyphens=False)
