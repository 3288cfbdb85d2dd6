"""How fast `mathaudit scan` is beside lm-eval's 13-gram janitor, and how much memory it takes.

python scripts/benchmark_scan.py books/*.txt --megabytes 200

The corpus is JSON lines: by size, 95% passages of the PROSE files and 5% GSM8K problems with their solutions,
from train and test. Both are repeated as often as the size needs. Each tool looks for the test split.
The command's time includes its start-up. The janitor runs as lm-eval ships it, in one process, and its
import comes before the clock starts.
"""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import psutil
from lm_eval.decontamination.janitor import JANITOR_CPP, Janitor

from mathaudit.io.parallel import usable_cores
from mathaudit.leakage.benchmark import problems_of

PROBLEM_SHARE = 0.05
PASSAGE_CHARACTERS = 1_000, 10_000
SAMPLING_SECONDS = 0.05
MB = 1_000_000


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    flagged: int


def passages(prose: Sequence[Path], chance: random.Random) -> Iterator[str]:
    """Without end. Each round cuts the files in other places."""
    for text in cycle([path.read_text("utf-8", "replace") for path in prose]):
        start = 0
        while start < len(text):
            end = text.find(" ", start + chance.randint(*PASSAGE_CHARACTERS)) + 1 or len(text)
            yield text[start:end]
            start = end


def write_corpus(path: Path, size: float, prose: Sequence[Path], problems: list[str]) -> int:
    """Returns the number of documents."""
    chance = random.Random(0)
    ordinary, mathematical = passages(prose, chance), cycle(chance.sample(problems, len(problems)))
    documents = problem_bytes = 0
    with path.open("wb") as file:
        while file.tell() < size:
            is_problem = problem_bytes < PROBLEM_SHARE * file.tell()
            row = {"text": next(mathematical if is_problem else ordinary)}
            problem_bytes += is_problem * file.write(json.dumps(row, ensure_ascii=False).encode() + b"\n")
            documents += 1
    return documents


def resident_bytes(process: psutil.Process) -> int:
    """Of a process and all under it. Pages that they share count once for each."""
    total = 0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += member.memory_info().rss
    return total


def time_scan(corpus: Path, test: Path) -> tuple[Timing, int]:
    """Also returns the peak memory."""
    hits = corpus.with_name("hits.jsonl")
    command = [Path(sys.executable).with_name("mathaudit"), "scan", corpus, "--against", test]
    before, started, peak = os.times(), time.perf_counter(), 0
    with psutil.Popen([*command, "--format", "jsonl", "--output", hits]) as scan:
        while scan.poll() is None:
            peak = max(peak, resident_bytes(scan))
            time.sleep(SAMPLING_SECONDS)
    seconds, after = time.perf_counter() - started, os.times()
    if scan.returncode:
        raise subprocess.CalledProcessError(scan.returncode, command)
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    with hits.open("rb") as lines:
        return Timing(seconds, cpu, len({json.loads(line)["doc"] for line in lines})), peak


def time_janitor(corpus: Path, questions: list[str]) -> Timing:
    janitor = Janitor(ngram_n=13)
    # Without its C++ part, `clean` would print a warning for each document.
    register = janitor.register_contaminant if JANITOR_CPP else janitor.register_contaminant_python
    clean = janitor.clean if JANITOR_CPP else janitor.clean_python
    started, cpu_started = time.perf_counter(), time.process_time()
    for question in questions:
        register(question)
    with corpus.open("rb") as lines:
        texts = (json.loads(line)["text"] for line in lines)
        # It returns nothing for a short text, clean or not, unless told to keep every slice.
        janitor.minimum_slice_length = 0
        flagged = sum(clean(text) != [text] for text in texts)
    return Timing(time.perf_counter() - started, time.process_time() - cpu_started, flagged)


@click.command(help=__doc__)
@click.argument(
    "prose", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--megabytes", type=click.FloatRange(0, min_open=True), default=200, show_default=True)
@click.option(
    "--gsm8k",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="../shared/mirror/gsm8k",
    show_default=True,
    help="A folder with train.jsonl and test.jsonl somewhere in it.",
)
def main(prose: tuple[Path, ...], megabytes: float, gsm8k: Path) -> None:
    splits = {split: file for split in ("test", "train") for file in sorted(gsm8k.rglob(f"{split}.jsonl"))}
    if len(splits) < 2:
        raise click.UsageError(f"{gsm8k} does not hold both train.jsonl and test.jsonl")
    if not (prose_bytes := sum(path.stat().st_size for path in prose)):
        raise click.UsageError("the PROSE files are empty")
    problems = problems_of(splits)
    with TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.jsonl")
        solved = [f"{problem.question}\n{problem.solution}" for problem in problems]
        documents = write_corpus(corpus, megabytes * MB, prose, solved)
        size = corpus.stat().st_size
        ours, peak = time_scan(corpus, splits["test"])
        theirs = time_janitor(corpus, [problem.question for problem in problems if problem.split == "test"])
    print(
        f"\n{size / MB:,.1f} MB in {documents:,} documents, from {prose_bytes / MB:,.1f} MB of prose; "
        f"{usable_cores()} cores"
    )
    for name, timing in {
        "mathaudit": ours,
        f"janitor ({'C++' if JANITOR_CPP else 'Python'})": theirs,
    }.items():
        print(
            f"{name:<18}{size / timing.seconds:>12,.0f} bytes/s{timing.seconds:>8.1f} s"
            f"{timing.cpu_seconds:>8.1f} CPU s{timing.flagged:>9,} documents flagged"
        )
    print(
        f"{theirs.seconds / ours.seconds:.2f} times as fast "
        f"({theirs.cpu_seconds / ours.cpu_seconds:.2f} by CPU time); "
        f"peak memory of all the scan's processes {peak / MB:,.0f} MB"
    )


if __name__ == "__main__":
    main()
