"""The answer that a key states."""

from gmpy2 import mpq

from mathaudit.arithmetic.numbers import Unreadable, literal_value


def marked_answer(solution: str) -> str | None:
    """The text after the last `####`."""
    _, marker, answer = solution.rpartition("####")
    return answer.strip() if marker else None


def answer_value(answer: str | None) -> mpq | None:
    try:
        return literal_value(answer or "")
    except Unreadable:
        return None
