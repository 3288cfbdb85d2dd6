"""The summary's answer on graders."""

from collections.abc import Iterator

from mathaudit.grading.points import Row, grouped, headline
from mathaudit.grading.recorded import score_name
from mathaudit.report.concern import SERIOUS_POINTS, SHIFTS, Advice, Concern, Level, Stake, concern_of, shift
from mathaudit.report.part import Tables
from mathaudit.text.phrases import counted, listed, percent, points_between, span

_NAME_A_RULE = Advice(
    "No log records its verdicts, so there is no other grader to check. Name the one that you use.",
    "mathaudit grade LOGS --rule NAME",
)

_ANOTHER_PROMPT = "That is on these replies, which may not have the form that the rule's own prompt asks for."


class Benchmark:
    """One benchmark's rows of each table, since no figure pools two."""

    def __init__(self, name: str, tables: Tables) -> None:
        self.name, self._tables = name, tables
        self.on = tables.naming("on", name)

    def rows(self, table: str) -> list[Row]:
        return [row for row in self._tables.rows(table) if row["benchmark"] == self.name]

    def rules(self, *, mismatch: bool) -> dict[str, list[Row]]:
        """Each other rule's rows for the models whose replies it does not fit, or for those that it does."""
        return grouped([row for row in self.rows("rule_fit") if row["mismatch"] == mismatch], "rule")

    def shifted(self, change: str) -> list[Row]:
        return [row for row in self.rows(SHIFTS) if row["change"] == change]

    def shifts(self, change: str) -> dict[str, list[Row]]:
        """By the name of the rule or recorded score."""
        return grouped(self.shifted(change), "name")


def benchmarks_of(tables: Tables) -> list[Benchmark]:
    return [Benchmark(name, tables) for name in grouped(tables.rows("points"), "benchmark")]


def flipped(rows: list[Row]) -> float:
    return float(sum(row["flips"] for row in rows) / sum(row["replies"] for row in rows))


def finding(tables: Tables) -> str:
    return " ".join(sentence for benchmark in benchmarks_of(tables) for sentence in _findings(benchmark))


def _findings(benchmark: Benchmark) -> Iterator[str]:
    scores = headline(benchmark.rows("points"))
    yield f"On {benchmark.name}, {scores}." if benchmark.on else f"{scores[0].upper()}{scores[1:]}."
    if rules := benchmark.rules(mismatch=False):
        shares = sorted(map(flipped, rules.values()))
        extent = span(percent(shares[0]), percent(shares[-1])) if any(shares) else "none"
        others = f"{counted(len(rules), 'other grader')} ({listed(rules)})"
        verb = "disagree" if len(rules) > 1 else "disagrees"
        yield f"Run on the same logs, {others} {verb} with ours on {extent} of the replies."


def concern(tables: Tables) -> Concern:
    benchmarks = benchmarks_of(tables)
    stakes = [stake for benchmark in benchmarks for stake in _stakes(benchmark)]
    advice = [advice for benchmark in benchmarks for advice in _advice(benchmark)]
    if not stakes:
        return Concern(Level.NOT_CHECKED, advice=[_NAME_A_RULE, *advice])
    # Verdicts may differ both ways, and leave a score as it was.
    differ = any(map(_differs, benchmarks)) or any(stake.points for stake in stakes)
    return concern_of(stakes, advice, found=differ)


def _differs(benchmark: Benchmark) -> bool:
    flips = any(map(flipped, benchmark.rules(mismatch=False).values()))
    return flips or any(row["wrongly_credited"] or row["not_confirmed"] for row in benchmark.rows("points"))


def _stakes(benchmark: Benchmark) -> Iterator[Stake]:
    for score, rows in benchmark.shifts("recorded").items():
        yield shift(rows, f"Taking the recorded verdicts{score_name(score)}{benchmark.on} in place of ours")
    if gaps := [-row["gain"] for row in benchmark.rows("published_scores")]:
        whose = counted(len(gaps), "model")
        said = f"The published scores of {whose}{benchmark.on} differ from ours by {points_between(gaps)}."
        most = max(map(abs, gaps))
        yield Stake(most, f"up to {most:.2f} points", said)
    if rules := _by_reach(benchmark):
        *_, (rule, rows) = rules.items()
        among = f", the furthest of the {len(rules)} from ours," if len(rules) > 1 else ""
        yield shift(rows, f"Grading{benchmark.on} by {rule}{among}", _ANOTHER_PROMPT)


def _by_reach(benchmark: Benchmark) -> dict[str, list[Row]]:
    """The rules that fit, the closest to our grader first. A log's own rule has been counted as recorded."""
    recorded = {(row["name"], row["model"]) for row in benchmark.shifted("recorded")}
    others = (
        (rule, rows)
        for rule, rows in benchmark.shifts("rule").items()
        if any((rule, row["model"]) not in recorded for row in rows)
    )
    return dict(sorted(others, key=lambda entry: _reach(entry[1])))


def _reach(rows: list[Row]) -> float:
    return float(max(abs(row["shift"]) for row in rows))


def _advice(benchmark: Benchmark) -> Iterator[Advice]:
    misfits = benchmark.rules(mismatch=True)
    recorded, published = benchmark.shifted("recorded"), benchmark.rows("published_scores")
    yield from _on_scores(benchmark, "recorded", recorded, "shift", "points")
    yield from _on_scores(benchmark, "published", published, "gain", "published_scores")
    rules = _by_reach(benchmark)
    if any(map(_reach, rules.values())):
        text = f"Compare scores{benchmark.on} only under one grader, and name it."
        closest = next((rule for rule in rules if rule not in misfits), None)
        if closest and len(rules) > 1:
            text += f" The closest to ours is {closest}, within {_reach(rules[closest]):.2f} points."
        yield Advice(text, "mathaudit grade LOGS", "accuracy")
    if misfits:
        rules_said = listed(f"{rule} ({counted(len(rows), 'model')})" for rule, rows in misfits.items())
        yield Advice(
            f"Do not grade these replies{benchmark.on} by {rules_said}. Most lack the form of answer that is "
            "sought there. That is a mismatch with the prompt, and is not counted as a grader's error.",
            table="rule_fit",
        )
    worst = max(benchmark.rows("grader_outcomes"), key=lambda row: row["cut_off"] / row["replies"])
    if 100 * worst["cut_off"] >= SERIOUS_POINTS * worst["replies"]:
        yield Advice(
            f"Read the replies that were cut off before an answer{benchmark.on}, such as "
            f"{worst['cut_off']:,} of the {worst['replies']:,} of {worst['model']}. "
            "A longer limit may help, unless they loop.",
            table="grader_outcomes",
        )


def _on_scores(benchmark: Benchmark, kind: str, rows: list[Row], column: str, table: str) -> Iterator[Advice]:
    """On the scores of the logs, or of a leaderboard. `column` has their difference from ours."""
    if not rows:
        return
    scores = f"the {kind} scores{benchmark.on} of {counted(len({row['model'] for row in rows}), 'model')}"
    if (most := max(abs(row[column]) for row in rows)) >= SERIOUS_POINTS:
        yield Advice(f"Quote our grader's scores beside {scores}, and read where they differ.", table=table)
    else:
        yield Advice(f"Keep {scores}: ours are {f'within {most:.2f} points' if most else 'the same'}.")
