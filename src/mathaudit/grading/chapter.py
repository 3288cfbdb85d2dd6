"""Did the grader read the reply?"""

from collections.abc import Iterator

from mathaudit.grading.points import LOSSES, Row, account, grouped, headline, points_between
from mathaudit.grading.rules import OURS
from mathaudit.report.part import Figure, Part, Tables
from mathaudit.text.phrases import counted, listed, percent, some, span


class _Benchmark:
    """One benchmark's rows of each table, since no figure pools two."""

    def __init__(self, name: str, tables: Tables) -> None:
        self.name, self._tables = name, tables

    def rows(self, table: str) -> list[Row]:
        return [row for row in self._tables.rows(table) if row["benchmark"] == self.name]

    def rules(self, *, mismatch: bool) -> dict[str, list[Row]]:
        """Each other rule's rows for the models whose replies it does not fit, or for those that it does."""
        return grouped([row for row in self.rows("rule_fit") if row["mismatch"] == mismatch], "rule")


def _benchmarks(tables: Tables) -> list[_Benchmark]:
    return [_Benchmark(name, tables) for name in grouped(tables.rows("points"), "benchmark")]


def _finding(tables: Tables) -> str:
    return " ".join(
        f"On {benchmark.name}, {headline(benchmark.rows('points'))}.{_other_rules(benchmark)}"
        for benchmark in _benchmarks(tables)
    )


def _other_rules(benchmark: _Benchmark) -> str:
    if not (shares := sorted(map(_flipped, benchmark.rules(mismatch=False).values()))):
        return ""
    extent = f"{span(percent(shares[0]), percent(shares[-1]))} of" if any(shares) else "none of the"
    return f" Other grading rules, where they fit the replies' form, differ from ours on {extent} verdicts."


def _flipped(rows: list[Row]) -> float:
    return float(sum(row["flips"] for row in rows) / sum(row["replies"] for row in rows))


def _details(tables: Tables) -> Iterator[str]:
    benchmarks = _benchmarks(tables)
    for benchmark in benchmarks:
        for sentences in (_points, _flips, _mismatches, _earlier_scores, _flawed):
            if paragraph := " ".join(sentences(benchmark)):
                yield f"{benchmark.name}: {paragraph}" if len(benchmarks) > 1 else paragraph


def _points(benchmark: _Benchmark) -> Iterator[str]:
    rows, revised = benchmark.rows("points"), benchmark.rows("revised_points")
    if len(grouped(rows, "model")) == 1:
        yield from account(rows, next(iter(revised), None))
        return
    if losses := [
        f"{words}, {_span(rows, loss)}" for loss, words in LOSSES.items() if any(r[loss] for r in rows)
    ]:
        yield f"Under our grader, the points that a model loses are: {'; '.join(losses)}."
    if revised:
        dropped, changed = ([row[step] for row in revised] for step in ("items_dropped", "key_revised"))
        yield (
            f"Dropping the items that the labels remove moves a score by {points_between(dropped)}, "
            f"and revising the keys of the rest by {points_between(changed)}."
        )


def _span(rows: list[Row], column: str) -> str:
    return span(*(f"{end(row[column] for row in rows):.2f}" for end in (min, max)))


def _flips(benchmark: _Benchmark) -> Iterator[str]:
    misfits, moved = benchmark.rules(mismatch=True), grouped(benchmark.rows("rank_changes"), "rule")
    for rule, rows in benchmark.rules(mismatch=False).items():
        replies = counted(sum(row["replies"] for row in rows), "reply", "replies")
        # A ranking that includes a mismatch says nothing of the rule's errors.
        ranks = ""
        if len(rows) > 1 and rule not in misfits:
            movers = some(len(moved.get(rule, [])), "changes", "change")
            ranks = f", and of the {len(rows):,} models {movers} place in the ranking"
        whose = f" of the {counted(len(rows), 'model')} that it fits" if rule in misfits else ""
        share = percent(_flipped(rows))
        yield f"The rule {rule} differs from our grader on {share} of {replies}{whose}{ranks}."


def _mismatches(benchmark: _Benchmark) -> Iterator[str]:
    misfits = benchmark.rules(mismatch=True)
    if said := [f"{rule} for {counted(len(rows), 'model')}" for rule, rows in misfits.items()]:
        yield (
            "A rule that finds no answer in most of the replies where we find one does not fit their form. "
            f"That is a mismatch and no grader's error, so these figures leave out {listed(said)}."
        )


def _earlier_scores(benchmark: _Benchmark) -> Iterator[str]:
    if recorded := [row for row in benchmark.rows("recorded_scores") if row["rule"] != OURS]:
        verdicts, changed = (
            sum(row[column] for row in recorded) for column in ("replies", "verdicts_changed")
        )
        yield (
            f"Our copies of the logs' own rules reproduce {verdicts - changed:,} of "
            f"{counted(verdicts, 'recorded verdict')}."
        )
    if gains := [row["gain"] for row in benchmark.rows("published_scores")]:
        yield f"Our scores lie {points_between(gains)} from {counted(len(gains), 'published one')}."


def _flawed(benchmark: _Benchmark) -> Iterator[str]:
    successes = benchmark.rows("flawed_successes")
    if right := sum(row["correct"] for row in successes):
        flawed = some(sum(row["with_wrong_step"] for row in successes), "comes", "come")
        yield f"Of {counted(right, 'right answer')}, {flawed} with a step that we read as wrong."


GRADING = Part(
    "Did the grader read the reply?",
    {
        "Where the points went": ["points", "revised_points"],
        "Scores under each rule": [
            "published_scores",
            "accuracy",
            "grader_outcomes",
            "rule_fit",
            "recorded_scores",
            "rank_changes",
            "family_gains",
            "subject_gains",
        ],
        "Verdicts that flip": ["flip_causes", "flip_examples", "flipped_items"],
        "What a right answer is worth": ["labelled_scores", "flawed_successes", "flawed_replies"],
        "Several samples an item": ["pass_at_k", "chosen_samples"],
    },
    _finding,
    _details,
    [
        "Right and wrong are our grader's verdicts, and it can itself be wrong. A flip is a rule's verdict "
        "that differs from ours.",
        "A harness's rule expects the form that its own prompt asks for. On replies to another prompt, its "
        "score shows what a mismatch of form costs, not what the harness would have reported.",
        "An interval covers the choice of items only. A change of rank within it may be chance.",
        "A wrong step in a reply is the full reader's verdict, without SymPy's second check. It may be a "
        "slip that the reply goes on to mend, or an equation that it tries and rejects.",
        "Symbolic comparisons have time limits, so a reply close to one may be graded otherwise on another "
        "machine.",
    ],
    [
        Figure(
            "points",
            "Where the points went",
            "For each model, any steps from its log's score to ours, and its replies by outcome",
            "points",
            "grading.plots:points",
        ),
        Figure(
            "revised_points",
            "What the revised key changes",
            "For each model, the points from dropping items and from revising keys, and what is still lost",
            "revised_points",
            "grading.plots:revised_points",
        ),
        Figure(
            "rule_ranks",
            "Ranks by grading rule",
            "A line for each model through its place under each rule, beside its score in percent",
            "accuracy",
            "grading.plots:ranks",
        ),
    ],
)
