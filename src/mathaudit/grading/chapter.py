"""Did the grader read the reply?"""

from collections.abc import Iterator

from mathaudit.grading.concern import Benchmark, benchmarks_of, concern, finding, flipped
from mathaudit.grading.points import LOSSES, Row, account, grouped
from mathaudit.grading.rules import OURS
from mathaudit.report.concern import Advice
from mathaudit.report.part import Figure, Part, Tables
from mathaudit.text.phrases import counted, listed, percent, points_between, some, span


def _details(tables: Tables) -> Iterator[str]:
    benchmarks = benchmarks_of(tables)
    for benchmark in benchmarks:
        for sentences in (_points, _flips, _mismatches, _reproduced, _flawed):
            if paragraph := " ".join(sentences(benchmark)):
                yield f"{benchmark.name}: {paragraph}" if len(benchmarks) > 1 else paragraph


def _points(benchmark: Benchmark) -> Iterator[str]:
    rows, revised = benchmark.rows("points"), benchmark.rows("revised_points")
    if len(grouped(rows, "model")) == 1:
        yield from account(rows, next(iter(revised), None))
        return
    if losses := [
        f"{words}, {_span(rows, loss)}" for loss, words in LOSSES.items() if any(r[loss] for r in rows)
    ]:
        yield f"Under our grader, the points lost to each cause are, by model: {'; '.join(losses)}."


def _span(rows: list[Row], column: str) -> str:
    return span(*(f"{end(row[column] for row in rows):.2f}" for end in (min, max)))


def _flips(benchmark: Benchmark) -> Iterator[str]:
    misfits, moved = benchmark.rules(mismatch=True), grouped(benchmark.rows("rank_changes"), "rule")
    shifts = benchmark.shifts("rule")
    for rule, rows in benchmark.rules(mismatch=False).items():
        replies = counted(sum(row["replies"] for row in rows), "reply", "replies")
        # A ranking that includes a mismatch says nothing of the rule's errors.
        ranks = ""
        if len(rows) > 1 and rule not in misfits:
            movers = some(len(moved.get(rule, [])), "changes", "change")
            ranks = f" Of the {len(rows):,} models, {movers} place in the ranking."
        whose = f" of the {counted(len(rows), 'model')} that it fits" if rule in misfits else ""
        share = percent(flipped(rows))
        by = points_between([row["shift"] for row in shifts[rule]])
        yield f"The rule {rule} flips {share} of {replies}{whose}, which moves a score by {by}.{ranks}"


def _mismatches(benchmark: Benchmark) -> Iterator[str]:
    misfits = benchmark.rules(mismatch=True)
    if said := [f"{rule} for {counted(len(rows), 'model')}" for rule, rows in misfits.items()]:
        yield (
            "A rule that finds no answer in most of the replies where we find one does not fit their form. "
            f"That is a mismatch and no grader's error, so these figures leave out {listed(said)}."
        )


def _reproduced(benchmark: Benchmark) -> Iterator[str]:
    if recorded := [row for row in benchmark.rows("recorded_scores") if row["rule"] != OURS]:
        verdicts, changed = (
            sum(row[column] for row in recorded) for column in ("replies", "verdicts_changed")
        )
        yield (
            f"Our copies of the logs' own rules reproduce {verdicts - changed:,} of "
            f"{counted(verdicts, 'recorded verdict')}."
        )


def _flawed(benchmark: Benchmark) -> Iterator[str]:
    successes = benchmark.rows("flawed_successes")
    if right := sum(row["correct"] for row in successes):
        flawed = some(sum(row["with_wrong_step"] for row in successes), "comes", "come")
        yield f"Of {counted(right, 'right answer')}, {flawed} with a step that we read as wrong."


GRADING = Part(
    "Did the grader read the reply?",
    "A grader is a rule that picks the answer out of a model's reply, and compares it with the key's. "
    "A log may record a grader's verdicts, right or wrong. "
    "We grade each reply again.",
    Advice("Add the logs of a model's replies to this benchmark.", "mathaudit audit LOGS"),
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
    finding,
    concern,
    _details,
    {
        "mathaudit": "In a table, our own grader.",
        "gold": "The answer that a reply is graded against.",
        "flip": "A verdict, right or wrong, that differs from our grader's.",
        "mismatch": "A rule that looks for a form of answer which the replies were not asked for.",
        "cut off": "A reply that ends before it gives an answer, as at a limit on its length.",
        "harness": "A program that runs and scores models, such as lm-eval or Inspect.",
        "revised key": "The key as the labels of a review have it, without the items that they remove.",
    },
    {
        "points": "Right and wrong are our grader's verdicts, and it can itself be wrong. Its symbolic "
        "comparisons have time limits, so a reply close to one may be graded otherwise on another machine.",
        "rule_fit": "A harness's rule is made for the form that its own prompt asks for. On replies to "
        "another prompt, its score is not what that harness would have reported, even where the rule fits.",
        "rank_changes": "Models that change places may be too close to tell apart under any grader. One swap "
        "changes two places.",
        "flawed_replies": "A wrong step in a reply is our reading of its arithmetic, without a second "
        "check. It may be a slip that the reply goes on to mend, or an equation that it tries and rejects.",
    },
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
            "For each model, the points from dropping items, apart from those from revising keys",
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
