import json
import random

import pytest

from mathaudit.provenance.pairing import Content, paired


def items(text):
    return [Content(*word.split(":")) for word in text.split()]


@pytest.mark.parametrize(
    ("earlier", "later", "pairs"),
    [
        ("a:1 b:2", "b:3 a:1", [(0, 1), (1, 0)]),
        ("a:1 b:2", "b:2 x:1", [(0, 1), (1, 0)]),
        ("a:1 a:2", "a:2", [(0, None), (1, 0)]),
        ("a:1 b:2 c:3 d:4", "b:2 x:9 d:4", [(0, None), (1, 0), (2, 1), (3, 2)]),
        ("a:1 b:1", "b:1 x:1", [(0, None), (1, 0), (None, 1)]),
        (":1 :2", ":2 :3", [(0, None), (1, 0), (None, 1)]),
        (": :", ": : :", [(0, 0), (1, 1), (None, 2)]),
    ],
)
def test_pairs(earlier, later, pairs):
    assert paired(items(earlier), items(later)) == pairs


@pytest.mark.parametrize("seed", range(20))
def test_each_item_appears_once_and_a_shuffle_changes_nothing(seed):
    draw = random.Random(seed)
    earlier, later = ([Content(*draw.choices("abcdef", k=2)) for _ in range(size)] for size in (30, 25))
    for numbers, size in zip(zip(*paired(earlier, later), strict=True), (30, 25), strict=True):
        assert sorted(number for number in numbers if number is not None) == list(range(size))
    shuffled = draw.sample(earlier, 30)
    assert all(earlier[old] == shuffled[new] for old, new in paired(earlier, shuffled))


def test_two_files(tmp_path, mathaudit):
    rows = [
        {"question": f"What is {n} and 1?", "answer": f"{n} + 1 = {n + 1}\n#### {n + 1}"} for n in range(9)
    ]
    edited = [*rows[1:5], rows[5] | {"answer": "5 + 1 = 7\n#### 7"}, *reversed(rows[6:])]
    for name, copy in (("a.json", rows), ("b.json", edited)):
        (tmp_path / name).write_text(json.dumps(copy))
    done = mathaudit("diff", tmp_path / "a.json", tmp_path / "b.json", "--format", "jsonl")
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["kind"], row["item_before"], row["item_after"], row["after"]) for row in found] == [
        ("removed", 0, None, None),
        ("edited", 5, 4, "7"),
        *[("item", 5, 4, "PRINTED_STEP_WRONG")] * 2,
    ]
    assert mathaudit("diff", tmp_path / "a.json", tmp_path).returncode == 2
