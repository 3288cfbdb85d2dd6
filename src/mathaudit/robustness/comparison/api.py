"""`mathaudit.compare`: runs paired by item, under each check that can be made."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import RECORDED
from mathaudit.grading.regrade import Log
from mathaudit.grading.relabelling import read_originals
from mathaudit.grading.rules import OURS, RULE_NAMES, full_names
from mathaudit.io.files import AnyPath
from mathaudit.robustness.comparison import checks
from mathaudit.robustness.comparison.checks import Check
from mathaudit.robustness.comparison.pairing import Shared, runs_of, shared_by
from mathaudit.robustness.comparison.ranks import differences, ranks_of
from mathaudit.robustness.comparison.results import RunComparison
from mathaudit.robustness.comparison.sentences import conclusion_of, dissent_in
from mathaudit.robustness.results import LEVEL

_LEAST_ALPHA, _MOST_ALPHA = 0.0001, 0.5


def compare(
    *runs: AnyPath,
    rules: Sequence[str] = (),
    labels: AnyPath | None = None,
    suspects: AnyPath | None = None,
    leaked: AnyPath | None = None,
    items: AnyPath | None = None,
    originals: AnyPath | None = None,
    benchmark: str | None = None,
    alpha: float = LEVEL,
    seed: int = 0,
    gold_column: str | None = None,
    response_column: str | None = None,
    verdict_column: str | None = None,
    id_column: str | None = None,
    model_column: str | None = None,
    against: AnyPath | None = None,
    reasoning_end: str | None = None,
    require_reasoning_end: bool = False,
    jobs: int | None = 1,
) -> RunComparison:
    """Test whether one run is better than another on the items that both answer, or rank several.

    `runs` are files or folders that `mathaudit grade` reads, and the keywords are the command's options.
    With `jobs` other than 1 (None is one a core), call it under `if __name__ == "__main__":`.
    Raises BadInput for a file that cannot be used, and for runs that answer different benchmarks.
    """
    if not runs:
        raise BadInput("compare needs two runs, or a file or folder that holds several")
    if not _LEAST_ALPHA <= alpha <= _MOST_ALPHA:
        raise BadInput(f"alpha must be from {_LEAST_ALPHA} to {_MOST_ALPHA}, not {alpha}")
    named = full_names([rules] if isinstance(rules, str) else rules)
    logs = [
        Log(
            Path(path),
            gold_column=gold_column,
            response_column=response_column,
            verdict_column=verdict_column,
            id_column=id_column,
            model_column=model_column,
            against=Path(against) if against else None,
            reasoning_end=reasoning_end,
            require_reasoning_end=require_reasoning_end,
        )
        for path in runs
    ]
    found = runs_of(logs, benchmark)
    # The harnesses' rules take far longer than ours, so a ranking runs them only when asked.
    others = tuple(rule for rule in named or (RULE_NAMES if len(found) == 2 else ()) if rule != OURS)
    shared = shared_by(found, others, jobs)
    ours = checks.by_rule(shared, OURS)
    graders = [*(checks.by_rule(shared, rule) for rule in others), *checks.as_recorded(shared)]
    made = [
        ours,
        *(checks.with_fit(check, ours) for check in graders if check.scores),
        *_from_files(shared, ours, labels, suspects, leaked, items, originals),
    ]
    names = [run.name for run in found]
    samples = [list(map(len, run.values())) for run in shared.graded]
    tested = [differences(check, names, samples, alpha, seed) for check in made if check.scores]
    return RunComparison(
        rows=[row for rows in tested for row in rows],
        ranks=ranks_of(tested[0], {run.name: len(run.items) - len(ours.scores) for run in found}),
        benchmark=found[0].benchmark,
        alpha=alpha,
        survives=not dissent_in(tested),
        conclusion=conclusion_of(tested, list(_not_made(made))),
    )


def _from_files(
    shared: Shared,
    ours: Check,
    labels: AnyPath | None,
    suspects: AnyPath | None,
    leaked: AnyPath | None,
    items: AnyPath | None,
    originals: AnyPath | None,
) -> Iterator[Check]:
    published = read_originals(Path(originals)) if originals and (labels or leaked or items) else {}
    every = set(ours.scores)
    if labels:
        yield checks.on_revised_keys(shared, Path(labels), published)
    if suspects:
        yield ours.only(checks.NO_SUSPECTS, every - checks.suspect_items(shared, Path(suspects)))
    if leaked:
        yield ours.only(checks.NO_LEAKS, every - checks.leaked_items(shared, Path(leaked), published))
    if items:
        yield ours.only(checks.LISTED, checks.listed_items(shared, Path(items), published))


def _not_made(made: Sequence[Check]) -> Iterator[str]:
    names = {check.name for check in made}
    if missing := set(RULE_NAMES) - names:
        yield f"{'harness' if len(missing) == len(RULE_NAMES) - 1 else 'the other'} rules (--rule all)"
    if not any(name.startswith(RECORDED) for name in names):
        yield "recorded verdicts (a log has none)"
    for name, subject, flag in (
        (checks.REVISED, "revised keys", "--labels"),
        (checks.NO_SUSPECTS, "suspect items", "--suspects"),
        (checks.NO_LEAKS, "leaked items", "--leaked"),
    ):
        if name not in names:
            yield f"{subject} ({flag})"
    yield from (f"{check.name} (no item is left)" for check in made if not check.scores)
