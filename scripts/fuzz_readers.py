"""Fuzz both readers with atheris (`pip install atheris`): no crash, and SymPy confirms every wrong step.

python scripts/fuzz_readers.py CORPUS_FOLDER -max_total_time=300 -max_len=300 -timeout=5
"""

import sys

import atheris

with atheris.instrument_imports(include=["mathaudit"]):
    from mathaudit.keys.check import check_solution
    from mathaudit.keys.corrections import corrections_of
    from mathaudit.keys.review import signals_of
    from mathaudit.text.arithmetic.oracle import confirms


def check(data: bytes) -> None:
    question, _, solution = data.decode(errors="ignore").rpartition("\0")
    for reader in ("conservative", "full"):
        result = check_solution(solution, question, reader)
        for step in result.steps:
            assert 0 <= step.start < step.end <= len(solution), step
            assert step.verdict != "WRONG" or confirms(step.witness, str(step.exact)), step
    corrections_of(result, question)
    signals_of(question, solution, result)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
