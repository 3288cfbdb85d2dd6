"""Did the grader read the reply?"""

from collections import Counter
from collections.abc import Iterator

from mathaudit.grading.rules import OURS
from mathaudit.report.part import Part, Tables


def _headlines(tables: Tables) -> Iterator[str]:
    rows = tables.rows
    yield _answer(tables)
    if recorded := rows("recorded_scores"):
        yield (
            f"Recorded verdicts that come out otherwise when graded again: "
            f"{sum(row['verdicts_changed'] for row in recorded):,} "
            f"of {sum(row['replies'] for row in recorded):,}."
        )
    if gains := [row["gain"] for row in rows("published_scores")]:
        yield f"Our scores lie {min(gains):+.2f} to {max(gains):+.2f} points from the published ones."
    causes: Counter[str] = Counter()
    for row in rows("flip_causes"):
        causes[row["cause"]] += row["flips"]
    if causes:
        yield f"Flips by cause: {', '.join(f'{cause} {flips:,}' for cause, flips in causes.most_common())}."
    if shifts := [row["kept_revised"] - row["original"] for row in rows("labelled_scores") if row["kept"]]:
        yield f"The revised key moves scores by {min(shifts):+.2f} to {max(shifts):+.2f} points."
    right = rows("flawed_successes")
    yield (
        f"Right answers reached through a wrong step: {sum(row['with_wrong_step'] for row in right):,} "
        f"of {sum(row['correct'] for row in right):,}."
    )


def _answer(tables: Tables) -> str:
    outcomes = tables.rows("grader_outcomes")
    replies = sum(row["replies"] for row in outcomes)
    graded: Counter[str] = Counter()
    for row in tables.rows("accuracy"):
        if row["rule"] != OURS:
            graded[row["rule"]] += row["replies"]
    if not graded:
        answered = sum(row["correct"] + row["wrong"] for row in outcomes)
        return f"Our grader reads an answer in {answered:,} of {replies:,} replies; no other rule was run."
    flips: Counter[str] = Counter()
    for row in tables.rows("flip_causes"):
        flips[row["rule"]] += row["flips"]
    shares = sorted((flips[rule] / count, rule) for rule, count in graded.items())
    extremes = dict.fromkeys(f"{share:.1%} ({rule})" for share, rule in (shares[0], shares[-1]))
    moved = {(row["benchmark"], row["model"]) for row in tables.rows("rank_changes")}
    return (
        f"On {replies:,} saved replies, other rules differ from our grader in {' to '.join(extremes)} "
        f"of their verdicts, and the choice of rule moves {len(moved):,} of {len(outcomes):,} places "
        f"in the rankings."
    )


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
    _headlines,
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
)
