"""What `mathaudit clean` drops of rows planted in real data, what else it drops, and how fast it is.

python scripts/measure_cleaning.py planted ../shared/mirror --seed 1 --show
python scripts/measure_cleaning.py replies ../shared/mirror
python scripts/measure_cleaning.py speed ../shared/mirror
"""

import json
import os
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

import mathaudit
from mathaudit.grading.grader import gold_answer

PLANTED = 100
MIRROR = click.argument("mirror", type=click.Path(exists=True, path_type=Path))
SHOW = click.option("--show", is_flag=True, help="Print each surprise, to be read.")
Row = dict[str, Any]

_WHOLE = re.compile(r"(?<![\d.,])\d+(?![\d,]|\.\d)")


def read(mirror: Path, source: str, name: str) -> list[Row]:
    return [json.loads(line) for line in file_of(mirror, source, name).read_text().splitlines()]


def file_of(mirror: Path, source: str, name: str) -> Path:
    return next((mirror / source).rglob(name))


def benchmarks(mirror: Path) -> dict[str, Path]:
    return {name: file_of(mirror, name, "test.jsonl") for name in ("gsm8k", "math500")}


def examples(rows: Iterable[Row]) -> list[Row]:
    pairs = ((row.get("question") or row["problem"], row.get("solution") or row["answer"]) for row in rows)
    return [{"question": one, "solution": other, "gold": gold_answer(other)} for one, other in pairs]


def write(path: Path, rows: Iterable[Row]) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def drops(rows: list[Row], **options: Any) -> dict[int, Row]:
    with TemporaryDirectory() as folder:
        corpus, output = write(Path(folder, "rows.jsonl"), rows), Path(folder, "clean")
        mathaudit.clean(corpus, output, **options)
        with (output / "dropped.jsonl").open() as lines:
            return {drop["doc"]: drop for drop in map(json.loads, lines)}


def edit(row: Row, change: Callable[[str], str], *columns: str) -> Row:
    return row | {column: change(row[column]) for column in columns or ["question"]}


def renamed(row: Row) -> Row:
    names = [name for name in re.findall(r"(?<=[a-z] )[A-Z][a-z]+", row["question"]) if name != "Find"]
    return edit(row, lambda text: text.replace(names[0], "Oriel"), "question", "solution") if names else row


def mistyped(text: str) -> str:
    word = random.choice(re.findall(r"(?<![\\{])\b[a-z]{5,}", text) or [""])
    return text.replace(word, word[:2] + word[3:], 1)


def respelled(text: str) -> str:
    text = re.sub(r"\$([^$]+)\$", r"\\(\1\\)", text) if "\\" in text else text
    return text.replace(r"\frac", r"\dfrac").replace("^2", "²").replace("'", "’").replace("*", "×")


def raised(number: re.Match[str]) -> str:
    return str(int(number[0]) + random.randint(3, 9))


def with_wrong_step(row: Row) -> Row:
    def spoiled(step: re.Match[str]) -> str:
        result = int(step[2]) + random.randint(3, 9)
        return f"{step[1]}{result}>>{result}" if step[3] else f"{step[1]}{result}"

    last = r"(\d ?(?:[-+*/]|\\cdot|\\times) ?\d+ ?= ?)(\d+)(?:(>>\2)|(?=\$))"
    return edit(row, lambda text: re.sub(last, spoiled, text, count=1), "solution")


def without_answer(text: str) -> str:
    return re.split(r"(?<=[a-z]) (?=[a-z])", text, maxsplit=1)[0] + " and so we"


# Each kind makes a row from a real one, or returns it as it was if it cannot.
COPIES: dict[str, Callable[[Row], Row]] = {
    "exact, with another id": lambda row: row | {"id": "copy"},
    "spacing": lambda row: edit(row, lambda text: text.replace(" ", "  ") + "\n"),
    "case and punctuation": lambda row: edit(row, lambda text: text.lower().rstrip("?.")),
    "a typo": lambda row: edit(row, mistyped),
    "numbered": lambda row: edit(row, lambda text: f"Problem {random.randint(1, 99)}: {text}"),
    "an instruction added": lambda row: edit(row, lambda text: f"{text} Show your work."),
    "a long instruction added": lambda row: edit(
        row, lambda text: f"Solve the following problem step by step, and give the final answer.\n\n{text}"
    ),
    "renamed": renamed,
    "other markup": lambda row: edit(row, respelled, "question", "solution"),
    "annotations removed": lambda row: edit(row, lambda text: re.sub("<<.*?>>", "", text), "solution"),
}
FAULTS: dict[str, Callable[[Row], Row]] = {
    "a wrong step": with_wrong_step,
    "a wrong answer": lambda row: edit(row, lambda text: _WHOLE.sub(raised, text, count=1), "gold"),
    "no answer": lambda row: edit(row, without_answer, "solution"),
}
OTHERS: dict[str, Callable[[Row], Row]] = {
    "one number changed (to keep)": lambda row: edit(row, lambda text: _WHOLE.sub(raised, text, count=1)),
    "another solution (to keep)": lambda row: row | {"solution": f"It is $\\boxed{{{row['gold']}}}$."},
}


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@MIRROR
@click.option("--seed", default=0)
@click.option("--rows", "size", default=1000, help="How many real rows to draw from each set.")
@SHOW
def planted(mirror: Path, seed: int, size: int, show: bool) -> None:
    """Copies, faults, leaks and look-alikes, made of rows that are kept when nothing is planted."""
    random.seed(seed)
    options = {"against": benchmarks(mirror), "gold_column": "gold"}
    for source, name, test in ("gsm8k", "train.jsonl", "gsm8k"), ("math-train-sample", "*.jsonl", "math500"):
        rows = random.sample(examples(read(mirror, source, name)), size)
        natural = drops(rows, **options)
        print(f"\n{source}: {len(rows):,} rows;", dict(Counter(drop["reason"] for drop in natural.values())))
        for drop in natural.values() if show else ():
            print("   ", drop["doc"], drop["evidence"])
        sound = [row for doc, row in enumerate(rows) if doc not in natural]
        tests = examples(read(mirror, test, "test.jsonl"))
        kinds = [(kind, make, sound) for kind, make in (COPIES | FAULTS | OTHERS).items()]
        kinds += [(f"leak, {kind}", COPIES[kind], tests) for kind in ("spacing", "renamed", "other markup")]
        plants = []
        for kind, make, pool in kinds:
            made = (new for row in random.sample(pool, len(pool)) if (new := make(row)) != row)
            plants += [(kind, new) for new, _ in zip(made, range(PLANTED), strict=False)]
        found = drops([*sound, *(row for _, row in plants)], **options)
        reasons: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for doc, (kind, row) in enumerate(plants, len(sound)):
            reasons[kind][found[doc]["reason"] if doc in found else "kept"] += 1
            if show and (doc in found) == (kind in OTHERS):
                print("   ", kind, row, found.get(doc, {}).get("evidence", ""))
        for kind, counts in reasons.items():
            print(f"  {kind:30}", dict(counts))


def model_replies(mirror: Path) -> Iterator[tuple[str, list[Row]]]:
    solved = read(mirror, "gsm8k", "example_model_solutions.jsonl")
    yield (
        "example_model_solutions",
        [
            {"question": row["question"], "solution": reply["solution"], "right": reply["is_correct"]}
            | {"gold": row["ground_truth"].rpartition("A: ")[2]}
            for row in solved
            for reply in row.values()
            if isinstance(reply, dict)
        ],
    )
    for task in "gsm", "math-l5":
        rows = []
        for path in sorted(file_of(mirror, "zeroeval", task).glob("*.json"))[::6]:
            for row in json.loads(path.read_text()):
                turns = ("user", row["chat_history"][0]), ("assistant", row["output"][0])
                messages = [{"role": role, "content": content} for role, content in turns]
                rows.append({"messages": messages, "gold": row["answer"]})
        yield f"zeroeval {task}", rows


@main.command()
@MIRROR
@click.option("--only", default="", help="Only the sets whose name holds this.")
@SHOW
def replies(mirror: Path, only: str, show: bool) -> None:
    """Models' real replies, of which several answer each question."""
    for name, rows in model_replies(mirror):
        if only not in name:
            continue
        found = drops(rows, gold_column="gold")
        labelled = Counter(
            (found[doc]["reason"] if doc in found else "kept", row.get("right"))
            for doc, row in enumerate(rows)
        )
        print(f"\n{name}: {len(rows):,} rows, by reason and by the publisher's label")
        for (reason, right), count in sorted(labelled.items()):
            print(f"  {reason:16}{ {True: 'right', False: 'wrong', None: ''}[right]:6}{count:>7,}")
        for drop in found.values() if show else ():
            print("   ", drop["doc"], drop["reason"], drop["evidence"])


@main.command()
@MIRROR
@click.option("--rows", default=1_000)
def speed(mirror: Path, rows: int) -> None:
    """Every check on one core, on sound rows that all differ, and then on ten times as many."""
    pool = examples(read(mirror, "gsm8k", "train.jsonl"))
    against = [f"--against={name}={path}" for name, path in benchmarks(mirror).items()]
    for size in 1, rows, 10 * rows:
        made = (
            pool[at % len(pool)] | {"question": f"On day {at + 1000}: {pool[at % len(pool)]['question']}"}
            for at in range(size)
        )
        with TemporaryDirectory() as folder:
            corpus, output = write(Path(folder, "rows.jsonl"), made), Path(folder, "clean")
            command = ["clean", corpus, "--output", output, *against, "--gold-column=gold", "--jobs=1"]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = subprocess.Popen([sys.executable, "-m", "mathaudit", *command], **quiet)
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                raise click.ClickException("the cleaning failed")
        seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
        print(f"{size:>9,} rows {seconds:7.1f} CPU s {size / seconds:7,.0f} rows/s {megabytes:5.0f} MB")


if __name__ == "__main__":
    main()
