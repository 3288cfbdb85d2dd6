"""Plant seeded faults in keys, and count how many are found and repaired.

Usage: measure_findings.py KEYS.jsonl...
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from mathaudit import check_solution
from mathaudit.keys.answers import answer_value
from mathaudit.keys.check import is_safe
from mathaudit.keys.corrections import corrections_of
from mathaudit.keys.findings import FindingKind
from mathaudit.text.arithmetic.expression import Token, evaluate
from mathaudit.text.arithmetic.steps import equation_of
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
    planted = reworked(lines, answer, origin, result, mistyped(result, random))
    sound = planted and check_solution(planted, reader="conservative").item_class == "REPRODUCED"
    return planted if sound else None


def tokens_of(expression: str) -> list[Token]:
    return [sign or value_of(number) for number, sign in re.findall(rf"({NUMBER})|(\S)", expression)]


def reworked(lines: list[str], answer: str, origin: int, old: str, new: str) -> str | None:
    """The key with `new` for `old` after line `origin`, and those lines worked out again."""
    lines, changes = list(lines), {value_of(old): new}

    def changed(text: str) -> str:
        return re.sub(NUMBER, lambda number: changes.get(value_of(number[0]), number[0]), text)

    for at in range(origin + 1, len(lines)):
        if (echo := _ECHO.search(lines[at])) and changed(echo[1]) != echo[1]:
            try:
                value = written(evaluate(tokens_of(changed(echo[1]))))
            except Unreadable:
                return None
            if not re.fullmatch(NUMBER, value):
                return None
            changes[value_of(echo[2])] = value
        lines[at] = changed(lines[at])
    return "\n".join([*lines, changed(answer)]) if changed(answer) != answer else None


SLIPS = ("operand", "operator", "result", "carried result")


def with_slip(key: str, slip: str, random: Random) -> tuple[str, str] | None:
    """The key with one line replaced by its calculation with a slip in it, and the true calculation."""
    *lines, answer = key.split("\n")
    echoes = [(at, echo) for at, line in enumerate(lines) if (echo := _ECHO.search(line))]
    if not (echoes := [(at, echo) for at, echo in echoes if re.fullmatch(r"[0-9]+([-+*/][0-9]+)+", echo[1])]):
        return None
    at, echo = random.choice(echoes)
    parts, result = re.split(r"([-+*/])", echo[1]), echo[2]
    if slip == "operand":
        place = random.randrange(0, len(parts), 2)
        parts[place] = mistyped(parts[place], random)
    elif slip == "operator":
        place = random.randrange(1, len(parts), 2)
        parts[place] = random.choice("+-*/".replace(parts[place], ""))
    else:
        result = mistyped(result, random)
    lines[at] = f"That is {' '.join(parts)} = {result}."
    planted = (
        reworked(lines, answer, at, echo[2], result)
        if slip == "carried result"
        else "\n".join([*lines, answer])
    )
    return (planted, equation_of(tokens_of(echo[1]), [echo[2]])) if planted else None


def repairs(rows: list[dict[str, str]], slip: str, seed: int) -> Counter[str]:
    """What is suggested for one slip in each safe key. Slips that the reader lets pass are left out."""
    random, counts = Random(seed), Counter[str]()
    for row in rows:
        question, sound = row["question"], check_solution(row["answer"], row["question"])
        if not is_safe(sound) or not (made := with_slip(row["answer"], slip, random)):
            continue
        planted, true = made
        check = check_solution(planted, question)
        found = [each for each in corrections_of(check, question) if each.kind == "wrong_step"]
        if len(found) != 1:
            continue
        corrected = answer_value(found[0].corrected_answer)
        if not found[0].suggested:
            counts["absent"] += 1
        elif corrected is not None and corrected != answer_value(sound.answer):
            counts["right answer changed" if check.answer == sound.answer else "answer still wrong"] += 1
        else:
            counts["restored" if found[0].suggested == true else "another equation"] += 1
    return counts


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
    for slip in SLIPS:
        print(slip, dict(repairs(rows, slip, seed=0)))


if __name__ == "__main__":
    main(sys.argv[1:])
