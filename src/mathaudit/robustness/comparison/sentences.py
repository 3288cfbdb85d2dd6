"""Say what a comparison found, and whether the other checks agree."""

from collections.abc import Sequence

from mathaudit.robustness.comparison.paired import POWER
from mathaudit.robustness.comparison.results import Difference
from mathaudit.text.phrases import counted, listed

Tested = Sequence[Sequence[Difference]]
"""The rows of each check, with our grader's first."""


def dissent_in(tested: Tested) -> list[Sequence[Difference]]:
    """The checks that fit, and that find other runs significantly better than our grader does."""
    ours = _winners(tested[0])
    return [rows for rows in tested[1:] if rows[0].fits and _winners(rows) != ours]


def _winners(rows: Sequence[Difference]) -> set[tuple[str | None, frozenset[str]]]:
    return {(row.better, frozenset((row.a, row.b))) for row in rows if row.significant}


def conclusion_of(tested: Tested, not_made: Sequence[str]) -> str:
    fitting = sum(rows[0].fits for rows in tested[1:])
    if dissent := dissent_in(tested):
        outcomes: dict[str, list[str]] = {}
        for rows in dissent:
            outcomes.setdefault(_change(rows, tested[0]), []).append(rows[0].check)
        changes = (f"{outcome} under {listed(map(repr, names))}" for outcome, names in outcomes.items())
        verdict = f"but this does not survive every check: {'; '.join(changes)}"
    elif fitting:
        verdict = (
            f"and this survives {f'all {fitting} other checks' if fitting > 1 else 'the one other check'}"
        )
    else:
        verdict = "and no other check bears on it"
    clauses = [f"By our grader {_finding(tested[0])}, {verdict}"]
    if unfit := len(tested) - 1 - fitting:
        clauses.append(f"{counted(unfit, 'rule does', 'rules do')} not fit the replies")
    if not_made:
        clauses.append(f"not checked: {listed(not_made)}")
    return "; ".join(clauses) + "."


def _finding(rows: Sequence[Difference]) -> str:
    if len(rows) > 1:
        return f"{sum(row.significant for row in rows):,} of {len(rows):,} pairs of runs can be told apart"
    row = rows[0]
    if not row.significant:
        return f"{row.a} and {row.b} cannot be told apart (p = {row.p:.2g})"
    return f"{row.better} is better than {row.b if row.better == row.a else row.a} (p = {row.p:.2g})"


def _change(rows: Sequence[Difference], ours: Sequence[Difference]) -> str:
    if len(rows) > 1:
        pairs = {pair for _, pair in _winners(rows) ^ _winners(ours)}
        return f"the verdict on {counted(len(pairs), 'pair')} changes"
    return f"{rows[0].better} is better" if rows[0].significant else "the difference is not significant"


def size_sentence(row: Difference) -> str:
    if row.items_needed is None:
        return "The scores are equal, so this gives no estimate of the items needed to tell the runs apart."
    rounded = round(row.items_needed, 2 - len(str(row.items_needed)))
    return (
        f"If the true difference is the observed one, about {rounded:,} items would show it with "
        f"{POWER:.0%} power; there are {row.items:,}."
    )
