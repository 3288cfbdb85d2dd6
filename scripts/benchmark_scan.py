"""How fast `mathaudit scan` is beside allenai's decon, by CPU time on one core, and how much memory it takes.

python scripts/benchmark_scan.py TEXT... --against test.jsonl --decon path/to/python

A TEXT is a text file, plain or in gzip such as Debian's gcide.dict.dz, or a ZeroEval log, whose replies are
taken. None of it is repeated. `--decon` is a Python 3.12 that has the package `decontaminate`.
Each tool's start-up, which is its time on a corpus of one word, is taken off.
"""

import gzip
import json
import os
import random
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from mathaudit.leakage.benchmark import problems_of

PASSAGE_CHARACTERS = 1_000, 10_000
MB = 1_000_000
DECON = "import decon, sys; decon.detect(decon.Config(*sys.argv[1:], worker_threads=1))"
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class Cost(NamedTuple):
    cpu_seconds: float
    peak_megabytes: float


def documents(paths: Sequence[Path]) -> Iterator[str]:
    chance = random.Random(0)
    for path in paths:
        data = gzip.decompress(path.read_bytes()) if path.suffix in (".gz", ".dz") else path.read_bytes()
        text, start = data.decode(errors="replace"), 0
        if path.suffix == ".json":
            yield from (row["output"][0] for row in json.loads(text))
            continue
        while start < len(text):
            end = text.find(" ", start + chance.randint(*PASSAGE_CHARACTERS)) + 1 or len(text)
            yield text[start:end]
            start = end


def write(folder: Path, rows: Iterable[dict[str, object]], size: float = float("inf")) -> int:
    """Write rows to a new folder's one file until it has `size` bytes. Returns its size."""
    folder.mkdir()
    with (folder / "rows.jsonl").open("wb") as file:
        for row in rows:
            file.write(json.dumps(row).encode() + b"\n")
            if file.tell() >= size:
                break
        return file.tell()


def cost_of(*command: str | Path) -> Cost:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{command[0]} failed")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / MB)


@click.command(help=__doc__)
@click.argument("text", nargs=-1, required=True, type=FILE)
@click.option("--against", type=FILE, required=True, help="The benchmark.")
@click.option("--decon", type=FILE, help="Without it, only the scan is timed.")
@click.option("--megabytes", type=float, multiple=True, default=[40], help="Give it twice to see the growth.")
def main(text: tuple[Path, ...], against: Path, decon: Path | None, megabytes: tuple[float, ...]) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        items = (
            {"eval_key": "test", "eval_instance_index": at, "split": "test", "doc_id": at + 1}
            | {"fingerprint": str(at), "question": problem.question, "answer": problem.solution}
            for at, problem in enumerate(problems_of({"test": against}))
        )
        write(folder / "evals", items)
        scan = sys.executable, "-m", "mathaudit", "scan", "--jobs", "1", "--against", against
        tools = {"mathaudit": lambda corpus: cost_of(*scan, corpus, "--output", folder / "hits.txt")}
        if decon:
            tools["decon"] = lambda corpus: cost_of(
                decon, "-c", DECON, corpus, folder / "evals", folder / "out"
            )
        write(folder / "word", [{"text": "word"}])
        start_ups = {tool: run(folder / "word") for tool, run in tools.items()}
        for most in dict.fromkeys(megabytes):
            corpus = folder / str(most)
            size = write(corpus, ({"text": one} for one in documents(text)), most * MB) / MB
            seconds = {}
            for tool, run in tools.items():
                cost, start_up = run(corpus), start_ups[tool].cpu_seconds
                seconds[tool] = cost.cpu_seconds - start_up
                click.echo(
                    f"{tool:<10}{size:>7.1f} MB in {seconds[tool]:.1f} s, start-up {start_up:.1f} s, "
                    f"{cost.peak_megabytes:,.0f} MB of memory"
                )
            if decon:
                click.echo(f"{seconds['decon'] / seconds['mathaudit']:.2f} times as fast")


if __name__ == "__main__":
    main()
