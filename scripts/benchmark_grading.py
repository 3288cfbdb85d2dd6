"""How fast `mathaudit.grade` is beside Math-Verify, on one core each.

python scripts/benchmark_grading.py example_model_solutions.jsonl
python scripts/benchmark_grading.py ZEROEVAL/math-l5 LM_EVAL/minerva_math --disagreements out.jsonl

Each grader runs in a fresh process, held with its workers to one core, and is timed in CPU seconds.
Imports and one symbolic comparison come before the clock starts.
"""

import json
import os
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import click
import psutil

import mathaudit
from mathaudit.grading.logs.read import read_replies
from mathaudit.grading.outcomes import Grade, Outcome


def by_math_verify(gold: str, response: str) -> Grade:
    """As it ships. The rule of the same name adds caches and a process of its own."""
    from math_verify import parse, verify

    answers = parse(response)
    outcome = Outcome.CORRECT if verify(parse(f"${gold}$"), answers) else Outcome.WRONG
    return Grade(outcome, str(answers[-1]) if answers else None, "")


def cpu_seconds() -> float:
    """Of this process and its workers."""
    workers = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(worker.cpu_times()[:4]) for worker in workers)


def timed(rule: str, pairs: list[tuple[str, str]]) -> tuple[float, list[Grade]]:
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    grade = mathaudit.grade if rule == "mathaudit" else by_math_verify
    grade(r"\sqrt{8}", r"\boxed{2\sqrt{2}}")
    started = cpu_seconds()
    grades = [grade(*pair) for pair in pairs]
    return len(pairs) / (cpu_seconds() - started), grades


@click.command(help=__doc__)
@click.argument("logs", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--disagreements", type=click.Path(path_type=Path), help="Write them here, as JSON lines.")
def main(logs: tuple[Path, ...], disagreements: Path | None) -> None:
    pairs = [(reply.gold, reply.response) for log in logs for reply in read_replies(log)]
    rates, grades = {}, {}
    for rule in ("math-verify", "mathaudit"):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            rates[rule], grades[rule] = process.submit(timed, rule, pairs).result()
        correct = sum(grade.correct for grade in grades[rule])
        print(f"{rule:<12}{rates[rule]:>9,.0f} replies/s; {correct:,} of {len(pairs):,} correct")
    differing = [
        {"gold": gold, "response": response, "theirs": theirs.extracted, "ours": ours.extracted}
        | {"outcome": ours.outcome, "reason": ours.reason}
        for (gold, response), theirs, ours in zip(pairs, *grades.values(), strict=True)
        if theirs.correct != ours.correct
    ]
    print(f"{rates['mathaudit'] / rates['math-verify']:.1f} times as fast; {len(differing):,} disagreements")
    if disagreements:
        disagreements.write_text("".join(json.dumps(row) + "\n" for row in differing))


if __name__ == "__main__":
    main()
