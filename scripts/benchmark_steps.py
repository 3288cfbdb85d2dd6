"""How fast `mathaudit steps` is, beside a plain one-core loop that hands each step to SymPy.

    python scripts/benchmark_steps.py GSM8K/train.jsonl
    python scripts/benchmark_steps.py GSM8K/train.jsonl --items 1000000 --memory

The readers are timed as users run them: a new process, from its start until its JSON lines are written.
They are timed so again on items of which most have a wrong step, and then in this process by CPU time.
"""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import count, cycle, islice
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil
import sympy

from mathaudit import check_solution
from mathaudit.keys.check import ItemClass, Reader
from mathaudit.text.arithmetic.conservative import find_equations
from mathaudit.text.numbers import NUMBER

TARGETS: dict[Reader, int] = {"conservative": 25, "full": 12}
NUMBERS = re.compile(f"({NUMBER})")
WHOLE_NUMBER = re.compile(r"(?<![0-9.,])[0-9]+(?![0-9]|[.,][0-9])")
BATCH = 500


class Template:
    """An item, and those of its numbers that can grow by a common factor while its steps stay true."""

    def __init__(self, question: str, solution: str) -> None:
        self.parts = [NUMBERS.split(text) for text in (question, solution)]
        self.values = [list(map(_value, parts[1::2])) for parts in self.parts]
        outcomes = {reader: _outcome(question, solution, reader) for reader in TARGETS}

        def keeps_outcomes(chosen: set[Decimal]) -> bool:
            return all(_outcome(*self._texts(chosen, 7), reader) == was for reader, was in outcomes.items())

        self.scaled = next(filter(keeps_outcomes, _choices(solution)), set())

    def row(self, factor: int) -> dict[str, str]:
        question, solution = self._texts(self.scaled, factor)
        return {"question": question, "answer": solution}

    def _texts(self, scaled: set[Decimal], factor: int) -> list[str]:
        texts = []
        for parts, values in zip(self.parts, self.values, strict=True):
            varied = parts.copy()
            varied[1::2] = [
                format(value * factor, ",f" if "," in text else "f") if value in scaled else text
                for text, value in zip(parts[1::2], values, strict=True)
            ]
            texts.append("".join(varied))
        return texts


def _value(number: str) -> Decimal:
    return Decimal(number.replace(",", ""))


def _outcome(question: str, solution: str, reader: Reader) -> object:
    check = check_solution(solution, question, reader)
    return check.item_class, len(check.findings), [step.verdict for step in check.steps]


def _choices(solution: str) -> Iterator[set[Decimal]]:
    """Sets of numbers to scale, to try in turn: each term's first factor; one operand and its results."""
    equations = list(find_equations(solution))
    sides = [side for equation in equations for side in (equation.left, equation.right)]
    terms = [term for side in sides for term in re.split(r"[-+]", side)]
    yield {_value(found[0]) for term in terms if (found := NUMBERS.search(term))}
    for operand in dict.fromkeys(map(_value, NUMBERS.findall(" ".join(sides)))):
        chosen = {operand}
        for equation in equations * 2:
            left = set(map(_value, NUMBERS.findall(equation.left)))
            right = set(map(_value, NUMBERS.findall(equation.right)))
            if (left | right) & chosen:
                chosen |= right if re.search(r"[*/x×]", equation.left) else left | right
        yield chosen


def write_items(source: Path, target: Path, items: int) -> None:
    with source.open(encoding="utf-8") as file:
        templates = [Template(row["question"], row["answer"]) for row in map(json.loads, file)]
    varied = [template for template in templates if template.row(2)["answer"] != template.row(3)["answer"]]
    print(
        f"{len(varied):,} of {len(templates):,} items can be scaled with no verdict changed; those are used."
    )
    rows = (template.row(factor) for factor in count(2) for template in varied)
    with target.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in islice(rows, items))


def sympy_rate(file: Path, items: int) -> float:
    """Items a second of the plain loop. Only this benchmark's own text reaches `sympify`."""
    started, done = time.perf_counter(), 0
    with file.open(encoding="utf-8") as lines:
        for line in islice(lines, items):
            done += 1
            _check_with_sympy(json.loads(line)["answer"])
    return done / (time.perf_counter() - started)


def _check_with_sympy(solution: str) -> None:
    for equation in find_equations(solution):
        with suppress(sympy.SympifyError, TypeError, ValueError):
            _ = _sympy_value(equation.left) == _sympy_value(equation.right)


def _sympy_value(side: str) -> sympy.Expr:
    """A lone number skips the parser, which would flatter the readers."""
    bare = re.sub(r"[^-+*/().\d]", "", re.sub("[x×]", "*", side).replace("%", "/100"))
    return sympy.Rational(bare) if NUMBERS.fullmatch(bare) else sympy.sympify(bare, rational=True)


def with_wrong_steps(source: Path) -> list[tuple[str, str]]:
    """The items with every whole number multiplied by 1 to 10 in turn, which spoils most products."""
    with source.open(encoding="utf-8") as file:
        rows = zip(map(json.loads, file), cycle(range(1, 11)))
        return [(_multiplied(row["question"], by), _multiplied(row["answer"], by)) for row, by in rows]


def _multiplied(text: str, factor: int) -> str:
    return WHOLE_NUMBER.sub(lambda found: str(int(found[0]) * factor), text)


def compare_on_wrong_steps(source: Path, sympy_items: int) -> None:
    """The loop and the readers take turns, a batch at a time, so that a busy machine slows all alike."""
    items = with_wrong_steps(source)
    seconds, done, faulty = Counter[str](), Counter[str](), Counter[str]()
    for start in range(0, len(items), BATCH):
        batch = items[start : start + BATCH]
        sample = batch[: ceil(len(batch) * sympy_items / len(items))]
        started = time.process_time()
        for _, solution in sample:
            _check_with_sympy(solution)
        seconds["sympy"] += time.process_time() - started
        done["sympy"] += len(sample)
        for reader in TARGETS:
            started = time.process_time()
            classes = [check_solution(solution, question, reader).item_class for question, solution in batch]
            seconds[reader] += time.process_time() - started
            faulty[reader] += classes.count(ItemClass.PRINTED_STEP_WRONG)
    baseline = done["sympy"] / seconds["sympy"]
    print("The same, in one process and by CPU time:")
    print(f"{'SymPy loop':<13}{baseline:>8,.0f} items/s")
    for reader, target in TARGETS.items():
        rate = len(items) / seconds[reader]
        line = f"{reader:<13}{rate:>8,.0f} items/s, {rate / baseline:.1f} times (target {target})"
        print(f"{line}; {faulty[reader] / len(items):.0%} of the items have a wrong step")


def run_command(file: Path, output: Path, reader: str, jobs: int, memory: bool) -> tuple[float, int]:
    """Seconds, and the peak of the summed resident bytes of the command and its workers."""
    command = [sys.executable, "-m", "mathaudit", "steps", str(file), "--reader", reader, "--jobs", str(jobs)]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([*command, "--format", "jsonl", "--output", str(output)])
    while memory and process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))
        time.sleep(0.1)
    if status := process.wait():
        raise subprocess.CalledProcessError(status, command)
    return time.perf_counter() - started, peak


def compare_commands(file: Path, items: int, sympy_items: int, jobs: int, memory: bool) -> None:
    output = file.with_name("checked.jsonl")
    baseline = sympy_rate(file, sympy_items)
    print(f"{'SymPy loop':<13}{baseline:>8,.0f} items/s")
    for reader, target in TARGETS.items():
        seconds, peak = run_command(file, output, reader, jobs, memory)
        rate = items / seconds
        line = f"{reader:<13}{rate:>8,.0f} items/s, {rate / baseline:.1f} times (target {target})"
        print(f"{line}; {items:,} items in {seconds:.1f} s" + f", peak {peak / 1e6:,.0f} MB" * memory)
        with output.open(encoding="utf-8") as rows:
            classes = Counter(json.loads(row)["class"] for row in rows)
        print(" " * 14, ", ".join(f"{name} {n / items:.1%}" for name, n in classes.most_common()))


@click.command(help=__doc__)
@click.argument("source", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--items", type=click.IntRange(min=1), default=100_000, show_default=True)
@click.option("--sympy-items", type=click.IntRange(min=1), default=3_000, show_default=True)
@click.option("--jobs", type=click.IntRange(min=1), default=2, show_default=True)
@click.option("--memory", is_flag=True, help="Also report the peak memory of all processes together.")
def main(source: Path, items: int, sympy_items: int, jobs: int, memory: bool) -> None:
    with TemporaryDirectory() as folder:
        file = Path(folder, "items.jsonl")
        write_items(source, file, items)
        compare_commands(file, items, sympy_items, jobs, memory)
        print("With every whole number multiplied by 1 to 10:")
        rows = ({"question": question, "answer": solution} for question, solution in with_wrong_steps(source))
        file.write_text(
            "".join(json.dumps(row) + "\n" for row in islice(cycle(rows), items)), encoding="utf-8"
        )
        compare_commands(file, items, sympy_items, jobs, memory)
    compare_on_wrong_steps(source, sympy_items)


if __name__ == "__main__":
    main()
