"""Did the grader read the reply?"""

from collections import Counter
from collections.abc import Iterator

from mathaudit.grading.rules import OURS
from mathaudit.report.part import Figure, Part, Tables
from mathaudit.text.phrases import counted, listed, percent, some, span


def _finding(tables: Tables) -> str:
    outcomes = tables.rows("grader_outcomes")
    replies = counted(sum(row["replies"] for row in outcomes), "saved reply", "saved replies")
    if not (shares := list(_disagreement(tables).values())):
        answered = sum(row["correct"] + row["wrong"] for row in outcomes)
        return f"Our grader reads an answer in {answered:,} of {replies}; no other rule was run."
    if not any(shares):
        return f"On {replies}, every rule that was run agrees with our grader."
    moved = len({(row["benchmark"], row["model"]) for row in tables.rows("rank_changes")})
    ranks = f"moves {moved:,} of {len(outcomes):,} places in the rankings" if moved else "changes no ranking"
    return (
        f"On {replies}, other rules disagree with our grader on "
        f"{span(percent(shares[0]), percent(shares[-1]))} of verdicts, which {ranks}."
    )


def _details(tables: Tables) -> Iterator[str]:
    for sentences in (_flips, _earlier_scores, _worth):
        if paragraph := " ".join(sentences(tables)):
            yield paragraph


def _flips(tables: Tables) -> Iterator[str]:
    causes = _flips_by("cause", tables)
    if not causes:
        return
    shares = (f"{rule} on {percent(share)}" for rule, share in _disagreement(tables).items())
    yield f"Our grader disagrees with {listed(shares)} of the replies that both grade."
    accepts = {row["rule"] for row in tables.rows("accuracy") if row["correct"]}
    if OURS in accepts and (closed := [rule for rule in _disagreement(tables) if rule not in accepts]):
        yield f"No reply at all is accepted by {listed(closed)}, which points to a mismatch of form."
    by_cause = (f"{cause} accounts for {flips:,}" for cause, flips in causes.most_common())
    yield f"Of {counted(causes.total(), 'flipped verdict')}, {listed(by_cause)}."


def _earlier_scores(tables: Tables) -> Iterator[str]:
    if recorded := tables.rows("recorded_scores"):
        verdicts = counted(sum(row["replies"] for row in recorded), "verdict")
        changed = some(sum(row["verdicts_changed"] for row in recorded), "changes", "change")
        yield f"Of {verdicts} that the logs record, {changed} when graded again."
    if gains := [row["gain"] for row in tables.rows("published_scores")]:
        yield f"Our scores lie {_points(gains)} from the published ones."


def _worth(tables: Tables) -> Iterator[str]:
    if shifts := [r["kept_revised"] - r["original"] for r in tables.rows("labelled_scores") if r["kept"]]:
        yield f"The revised key moves scores by {_points(shifts)}."
    successes = tables.rows("flawed_successes")
    if right := sum(row["correct"] for row in successes):
        flawed = some(sum(row["with_wrong_step"] for row in successes), "comes", "come")
        yield f"Of {counted(right, 'right answer')}, {flawed} with a wrong step in the working."


def _disagreement(tables: Tables) -> dict[str, float]:
    """The share of each other rule's verdicts that differ from ours, least first."""
    graded: Counter[str] = Counter()
    for row in tables.rows("accuracy"):
        if row["rule"] != OURS:
            graded[row["rule"]] += row["replies"]
    flips = _flips_by("rule", tables)
    return {rule: share for share, rule in sorted((flips[rule] / n, rule) for rule, n in graded.items())}


def _flips_by(column: str, tables: Tables) -> Counter[str]:
    flips: Counter[str] = Counter()
    for row in tables.rows("flip_causes"):
        flips[row[column]] += row["flips"]
    return flips


def _points(shifts: list[float]) -> str:
    return f"{span(f'{min(shifts):+.2f}', f'{max(shifts):+.2f}')} points".replace("-", "−")


GRADING = Part(
    "Did the grader read the reply?",
    {
        "Scores under each rule": [
            "recorded_scores",
            "published_scores",
            "accuracy",
            "grader_outcomes",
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
        "A flip is a disagreement with our grader, which can itself be wrong.",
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
            "rule_ranks",
            "Ranks by grading rule",
            "A line for each model through its place under each rule, beside its score in percent",
            "accuracy",
            "grading.plots:ranks",
        ),
    ],
)
