"""How many items have matched variants, and how hard those are beside their originals.

    mathaudit vary test.jsonl --count 50 --output variants.jsonl
    python scripts/measure_variants.py test.jsonl variants.jsonl

Each variant is set against its own original, so an item weighs as much as it has variants.
"""

import json
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

import click

from mathaudit.robustness.variants.difficulty import Difficulty, difficulty_of
from mathaudit.robustness.variants.matching import FEWEST_MATCHED

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def rows_of(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.1%})"


def compare(name: str, pairs: list[tuple[Difficulty, Difficulty]]) -> None:
    print(f"{name}: {len(pairs):,} variants")
    answers = [(old.answer_size or 0, new.answer_size or 0) for old, new in pairs]
    changed = [new > old for old, new in answers if new != old]
    medians = " to ".join(f"{float(median(side)):g}" for side in zip(*answers, strict=True))
    print(f"  the answer rises in {share(sum(changed), len(changed))}; its median goes from {medians}")
    for measure in ("long_multiplications", "carries", "digits"):
        values = [(getattr(old, measure), getattr(new, measure)) for old, new in pairs]
        before, after = map(sum, zip(*values, strict=True))
        same = share(sum(old == new for old, new in values), len(values))
        print(f"  {measure}: {after / max(before, 1):.2f} times as many; as many in {same}")


@click.command(help=__doc__)
@click.argument("originals", type=FILE)
@click.argument("variants", type=FILE)
def main(originals: Path, variants: Path) -> None:
    items, rows = [difficulty_of(row["answer"]) for row in rows_of(originals)], rows_of(variants)
    distinct = Counter(item for item, _ in {(row["original_id"], row["question"]) for row in rows})
    matched = Counter(row["original_id"] for row in rows if row["matched"])
    most = max(distinct.values())
    least = min(most, FEWEST_MATCHED)
    enough = sum(count >= least for count in matched.values())
    print(f"items with a variant: {share(len(distinct), len(items))}")
    print(f"items with {most} distinct: {share(list(distinct.values()).count(most), len(items))}")
    print(f"items with {least} matched: {share(enough, len(items))}")
    print(f"  among those with a variant: {share(enough, len(distinct))}")
    for name, is_matched in (("matched", True), ("wider", False)):
        if some := [row for row in rows if row["matched"] is is_matched]:
            compare(name, [(items[row["original_id"]], difficulty_of(row["answer"])) for row in some])


if __name__ == "__main__":
    main()
