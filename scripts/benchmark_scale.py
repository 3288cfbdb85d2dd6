"""Build one whole audit of many items and logs, and print each rule's time and peak memory.

    python scripts/benchmark_scale.py train.jsonl /big/disk/work

The items are GSM8K's train keys with their numbers scaled. Each log answers the first tenth of them, with the
key's last step and an answer that is right at the model's own rate. Run it again to go on after a failure.
"""

import json
import subprocess
import sys
from collections import defaultdict
from itertools import islice
from pathlib import Path
from random import Random

import click
from benchmark_steps import write_items

LOGS = [f"model{number}" for number in range(20)]


def write_log(items: Path, log: Path, count: int, accuracy: float) -> None:
    chance = Random(log.name)
    with items.open(encoding="utf-8") as lines, log.open("w", encoding="utf-8") as file:
        for item, row in enumerate(map(json.loads, islice(lines, count))):
            working, _, gold = row["answer"].rpartition("\n#### ")
            answer = gold if chance.random() < accuracy else chance.randrange(1000)
            response = f"{working.splitlines()[-1]}\nThe answer is {answer}.\n#### {answer}"
            reply = {"item": item, "question": row["question"], "gold": gold, "response": response}
            file.write(json.dumps({"model": log.stem, **reply}) + "\n")


def write_audit(train: Path, work: Path, items: int) -> None:
    work.mkdir(parents=True, exist_ok=True)
    write_items(train, work / "test.jsonl", items)
    for place, name in enumerate(LOGS):
        write_log(work / "test.jsonl", work / f"{name}.jsonl", items // 10, 0.55 + 0.02 * place)
    files = {name: {"path": f"{name}.jsonl"} for name in LOGS} | {
        "test": {"path": "test.jsonl", "rows": items}
    }
    config = {
        "name": "scale",
        "sources": {"made": {"folder": ".", "licence": "MIT", "citation": "Scaled GSM8K", "files": files}},
        "keys": {"splits": {"test": "made/test"}},
        "grading": {"logs": {name: {"file": f"made/{name}", "benchmark": "scale"} for name in LOGS}},
    }
    (work / "audit.yaml").write_text(json.dumps(config, indent=2), encoding="utf-8")


@click.command(help=__doc__)
@click.argument("train", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--items", default=1_000_000, show_default=True)
def main(train: Path, work: Path, items: int) -> None:
    if not (work / "audit.yaml").exists():
        write_audit(train, work, items)
    # With one core a job has no workers, so its own record holds all of its time and memory.
    build = "run", "--configfile", "audit.yaml", "--cores", "1"
    subprocess.run([sys.executable, "-m", "mathaudit", *build], cwd=work, check=True)
    jobs = defaultdict(list)
    for log in sorted(work.glob("logs/scale/*/*.json"), key=lambda log: log.stat().st_mtime):
        rule = "fetch" if log.parent.name.startswith("fetch_") else log.parent.name
        jobs[rule].append(json.loads(log.read_bytes()))
    jobs["all"] = [job for rule in jobs.values() for job in rule]
    for rule, done in jobs.items():
        seconds, peak = sum(job["cpu_seconds"] for job in done), max(job["peak_mb"] for job in done)
        click.echo(f"{rule:16}{len(done):4} jobs{seconds:8,.0f} CPU s{peak:8,} MB")


if __name__ == "__main__":
    main()
