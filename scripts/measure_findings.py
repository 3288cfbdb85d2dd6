"""Plant seeded faults in keys, and count how many are found. Usage: measure_findings.py KEYS.jsonl..."""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from mathaudit import check_solution
from mathaudit.keys.check import answer_value
from mathaudit.keys.findings import FindingKind
from mathaudit.text.arithmetic.expression import evaluate
from mathaudit.text.numbers import NUMBER, Unreadable, value_of, written

_ECHO = re.compile(r"<<([^=<>]*)=([0-9]+)>>(\2)(?![.,]?[0-9])")


def mistyped(number: str, random: Random) -> str:
    place = random.randrange(len(number))
    digits = "0123456789" if place else "123456789"
    return number[:place] + random.choice(digits.replace(number[place], "")) + number[place + 1 :]


def change_answer(key: str, random: Random) -> str | None:
    body, _, answer = key.rpartition("#### ")
    return f"{body}#### {mistyped(answer, random)}" if answer.isdigit() else None


def change_echo(key: str, random: Random) -> str | None:
    if not (echoes := list(_ECHO.finditer(key))):
        return None
    echo = random.choice(echoes)
    return key[: echo.start(3)] + mistyped(echo[3], random) + key[echo.end(3) :]


def change_carried(key: str, random: Random) -> str | None:
    """Mistype a result of two digits or more in all later lines, and work those lines out again."""
    *lines, answer = key.split("\n")
    carried = [(at, echo[2]) for at, line in enumerate(lines[:-1]) if (echo := _ECHO.search(line))]
    if not (carried := [(at, result) for at, result in carried if len(result) > 1]):
        return None
    origin, result = random.choice(carried)
    changes = {value_of(result): mistyped(result, random)}

    def changed(text: str) -> str:
        return re.sub(NUMBER, lambda number: changes.get(value_of(number[0]), number[0]), text)

    for at in range(origin + 1, len(lines)):
        if (echo := _ECHO.search(lines[at])) and changed(echo[1]) != echo[1]:
            parts = re.findall(rf"({NUMBER})|(\S)", changed(echo[1]))
            try:
                value = written(evaluate([sign or value_of(number) for number, sign in parts]))
            except Unreadable:
                return None
            if not re.fullmatch(NUMBER, value):
                return None
            changes[value_of(echo[2])] = value
        lines[at] = changed(lines[at])
    planted = "\n".join([*lines, changed(answer)])
    sound = check_solution(planted, reader="conservative").item_class == "REPRODUCED"
    return planted if sound and changed(answer) != answer else None


FAULTS: dict[FindingKind, Callable[[str, Random], str | None]] = {
    FindingKind.ANSWER_CONTRADICTS_LAST_STEP: change_answer,
    FindingKind.ANNOTATION_MISMATCH: change_echo,
    FindingKind.MISCOPIED_OPERAND: change_carried,
}


def main(paths: list[str]) -> None:
    rows = [json.loads(line) for path in paths for line in Path(path).read_text().splitlines()]
    for kind, plant in FAULTS.items():
        random, counts = Random(0), Counter[str]()
        for row in rows:
            if (planted := plant(row["answer"], random)) is None:
                continue
            answer = answer_value(row["answer"].rpartition("####")[2])
            found = [each for each in check_solution(planted, row["question"]).findings if each.kind == kind]
            counts["planted"] += 1
            counts["found"] += bool(found)
            counts["found without question"] += any(
                each.kind == kind for each in check_solution(planted).findings
            )
            if found and found[0].corrected_answer is not None:
                counts[
                    "answer restored" if found[0].corrected_answer == answer else "answer not restored"
                ] += 1
        print(kind, dict(counts))


if __name__ == "__main__":
    main(sys.argv[1:])
