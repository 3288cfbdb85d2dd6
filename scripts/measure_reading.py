"""How much of competition mathematics the full reader decides, whom it accuses, and how fast it is.

    python scripts/measure_reading.py keys MATH/test.jsonl --show
    python scripts/measure_reading.py labelled processbench-math.jsonl processbench-omnimath.jsonl
    python scripts/measure_reading.py speed MATH/test.jsonl

A row has a `problem` or `question`, and a `solution`, `rationale` or `steps`.
"""

import json
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import click
import sympy
from latex2sympy2_extended import latex2sympy

from mathaudit import check_solution
from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.arithmetic.oracle import confirms
from mathaudit.text.arithmetic.steps import Step, Verdict, explanation_of
from mathaudit.text.arithmetic.typeset.links import Links
from mathaudit.text.arithmetic.typeset.spans import find_formulas
from mathaudit.text.arithmetic.typeset.terms import Relation, Term

SPEED_TARGET = 5
CONTEXT = 80  # characters

FILES = click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
SHOW = click.option("--show", is_flag=True, help="Print each accusation, to be read.")


class Item(NamedTuple):
    name: str
    question: str
    solution: str
    row: dict[str, Any]


def items_of(files: tuple[Path, ...]) -> Iterator[Item]:
    for file in files:
        for number, row in enumerate(map(json.loads, file.read_bytes().splitlines())):
            working = row.get("solution") or row.get("rationale") or row["steps"]
            solution = working if isinstance(working, str) else "\n".join(working)
            yield Item(f"{file.stem} {number}", row.get("problem") or row["question"], solution, row)


def relations_of(solution: str) -> list[Relation]:
    return [link.relation for link in Links(solution, find_formulas(solution), imaginary=True).links]


def has_variable(side: Term) -> bool:
    return bool(side.unknowns if side.is_read else side.letters)


def is_accused(item: Item, steps: list[Step], show: bool) -> bool:
    wrong = [step for step in steps if step.verdict is Verdict.WRONG]
    for step in wrong:
        if not confirms(step.witness or "", None if step.exact is None else str(step.exact)):
            raise click.ClickException(f"{item.name}: SymPy does not confirm {step.witness}")
        if show:
            around = " ".join(item.solution[max(0, step.start - CONTEXT) : step.end + CONTEXT].split())
            print(f"{item.name}: {around}\n    {step.text}: {explanation_of(step, item.solution).fault}")
    return bool(wrong)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command(help="The share of the relations in markup that is decided, and the keys that are accused.")
@FILES
@SHOW
def keys(files: tuple[Path, ...], show: bool) -> None:
    counts: Counter[str] = Counter()
    for item in items_of(files):
        steps = read_steps(item.solution, item.question)
        counts.update(items=1, accused=is_accused(item, steps, show))
        for left, _, right, _ in relations_of(item.solution):
            is_decided = any(s.start < left.end and right.start < s.end for s in steps if not s.reason)
            for kind in ["all"] if has_variable(left) or has_variable(right) else ["all", "closed"]:
                counts.update({kind: 1, f"{kind} decided": is_decided})
    print(f"{counts['accused']} of {counts['items']:,} keys are accused.")
    for kind, name in (("closed", "with no free variable"), ("all", "in all")):
        share = counts[f"{kind} decided"] / max(1, counts[kind])
        print(f"Of {counts[kind]:,} relations {name}, {share:.1%} are decided.")


@main.command(help="Accusations against each row's `label`, which is -1 for a sound solution.")
@FILES
@SHOW
def labelled(files: tuple[Path, ...], show: bool) -> None:
    counts: Counter[str] = Counter()
    for item in items_of(files):
        kind = "sound" if item.row["label"] == -1 else "faulty"
        steps = read_steps(item.solution, item.question)
        counts.update({kind: 1, f"{kind} accused": is_accused(item, steps, show and kind == "sound")})
    for kind in ("faulty", "sound"):
        print(f"{counts[f'{kind} accused']} of {counts[kind]:,} {kind} solutions are accused.")


@main.command(
    help="Items a CPU second, beside a loop that hands each relation to the LaTeX parser and SymPy."
)
@FILES
@click.option("--items", "count", type=click.IntRange(min=1), default=200, show_default=True)
def speed(files: tuple[Path, ...], count: int) -> None:
    items = list(items_of(files))[:count]
    # The loop is given its relations, and compares sides without simplifying them. Both favour it.
    pairs = [
        [item.solution[side.start : side.end] for side in (left, right)]
        for item in items
        for left, _, right, _ in relations_of(item.solution)
    ]
    latex2sympy("1 + 1")
    check_solution(r"$\sqrt{8} = 2\sqrt{2}$")
    started = time.process_time()
    for item in items:
        check_solution(item.solution, item.question)
    ours = len(items) / (time.process_time() - started)
    sympy.core.cache.clear_cache()
    started = time.process_time()
    for left_text, right_text in pairs:
        with suppress(Exception):  # The parser raises nothing narrower.
            _ = latex2sympy(left_text) - latex2sympy(right_text) == 0
    theirs = len(items) / (time.process_time() - started)
    print(f"{'Parser and SymPy':<18}{theirs:>7,.1f} items/s")
    print(f"{'Full reader':<18}{ours:>7,.1f} items/s, {ours / theirs:.1f} times (target {SPEED_TARGET})")


if __name__ == "__main__":
    main()
