"""The report's chapter "Does the score survive?". The `twin` and `cutoff` commands print its sentences."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from statistics import median
from typing import Any

from mathaudit.report.part import Figure, Part, Tables
from mathaudit.robustness.models import Model, procedure_warnings, some_of
from mathaudit.robustness.results import ALL, MEASURES, TWIN
from mathaudit.text.phrases import counted, listed, some, span

_GAP_CAVEAT = (
    "A gap does not show that a model saw the test set: new problems that are harder look the same. "
    "Models of one family are not independent, so a correlation is less sure than its interval says."
)
_INTERVALS = "A point for each model's fall in accuracy, on a line for its 95% interval"

_TWIN_CAVEAT = (
    "A twin that is matched in size, length and wording can still be harder, and one that differs in them "
    "need not be. The tests take a set's problems to be independent, which variants of one problem are not."
)

Rows = Sequence[Mapping[str, Any]]

_CUTOFF_CAVEAT = "A drop after the cutoff does not prove contamination: harder new tasks would look the same."


def _gap_finding(tables: Tables) -> str | None:
    """A clause on the comparison with the largest median gap, but for those that add steps, if it can."""
    comparisons = [list(rows) for _, rows in groupby(tables.rows("model_gaps"), _subject)]
    if not comparisons:
        return None
    longer = set(map(_subject, tables.rows("added_steps")))
    fair = [rows for rows in comparisons if _subject(rows[0]) not in longer] or comparisons
    rows = max(fair, key=_median_gap)
    among = f", the largest of {len(fair):,} comparisons" if len(fair) > 1 else ""
    among += " that add no steps" if among and len(fair) < len(comparisons) else ""
    return f"on {_subject(rows[0])}, {_falls(rows)} (median gap {_median_gap(rows):.1f} points{among})"


def _gap_details(tables: Tables) -> Iterator[str]:
    correlations = {_subject(row): row for row in tables.rows("gap_correlations") if row["rho"] is not None}
    for subject, rows in groupby(tables.rows("model_gaps"), _subject):
        sentences = [_gap_sentences(list(rows))]
        for table, say in _BREAKDOWNS.items():
            if own := [row for row in tables.rows(table) if _subject(row) == subject]:
                sentences += say(own)
        if subject in correlations:
            sentences.append(_correlation(correlations[subject]))
        yield " ".join(sentences)
    if warnings := tables.count("gap_warnings"):
        yield f"The gaps come with {counted(warnings, 'warning')}, listed among the tables."


def _subject(row: dict[str, Any]) -> str:
    kind = row.get("against") or row["kind"]
    return f"{row['comparison']}" + ("" if kind == TWIN else f" (kind {kind})")


def _span(rows: Rows, column: str, form: str) -> str:
    values = [row[column] for row in rows]
    return span(format(min(values), form), format(max(values), form))


def _left_out(rows: Rows) -> Iterator[str]:
    if any(row["unmatched_left_out"] for row in rows):
        yield (
            f"A model's gap rests on {_span(rows, 'variants_used', ',')} variants, and leaves out "
            f"{_span(rows, 'unmatched_left_out', ',')} as not matched in difficulty."
        )


def _difficulty(rows: Rows) -> Iterator[str]:
    means = {
        name.replace("_", " "): [_span(rows, f"{side}_{name}", ".2f") for side in ("variant", "original")]
        for name in MEASURES
    }
    if differing := [f"{now} {name} against {was}" for name, (now, was) in means.items() if now != was]:
        yield f"Beside the originals, the variants' solutions average {listed(differing)}."
    else:
        yield f"The variants' solutions average as many {listed(means)} as the originals'."
    if changed := [row for row in rows if row["answer_rises"] is not None]:
        yield f"Of the answers that change, {_span(changed, 'answer_rises', '.1f')}% rise."


def _bait(rows: Rows) -> Iterator[str]:
    most = max(rows, key=lambda row: row["took_bait"] / row["baited_replies"])
    if not most["took_bait"]:
        yield "No reply gives the bait's answer."
        return
    who = f"Of {len(rows):,} models, the one that gives it most" if len(rows) > 1 else "The model"
    yield (
        f"The bait is the answer that comes of using the added clause. {who}, {most['model']}, gives it in "
        f"{most['took_bait']:,} of {counted(most['baited_replies'], 'reply', 'replies')} "
        f"({most['bait_percent']:.1f}%), against {most['chance_percent']:.1f}% on the originals."
    )


def _added_steps(rows: Rows) -> Iterator[str]:
    models = [list(own) for _, own in groupby(rows, itemgetter("model"))]
    first, *longer = max(models, key=lambda own: own[-1]["gap"])
    whose = f"{first['model']}, which loses most of {len(models):,} models," if models[1:] else first["model"]
    scores = [f"{first['accuracy']:.1f}% on the originals"]
    scores += (f"{row['accuracy']:.1f}% with {counted(row['added_steps'], 'added step')}" for row in longer)
    yield (
        f"On the same {counted(first['items'], 'item')}, {whose} scores "
        f"{listed(scores)}. "
        "These variants are meant to be harder, so a fall says nothing of memory."
    )


_BREAKDOWNS = {
    "variant_gaps": _left_out,
    "variant_difficulty": _difficulty,
    "bait_taken": _bait,
    "added_steps": _added_steps,
}


def _median_gap(rows: list[dict[str, Any]]) -> float:
    return float(median(row["gap"] for row in rows))


def _falls(rows: list[dict[str, Any]]) -> str:
    falls = [row for row in rows if row["gap"] > 0]
    said = f"the score falls for {len(falls):,} of {counted(len(rows), 'model')}"
    if not falls or falls[0]["significant"] is None:
        return said
    return f"{said}, significantly for {sum(row['significant'] for row in falls) or 'none'}"


def _gap_sentences(rows: list[dict[str, Any]]) -> str:
    worst = max(rows, key=itemgetter("gap"))
    untested = " Only differences are given, so none was tested." if worst["significant"] is None else ""
    return (
        f"On {_subject(worst)}, {_falls(rows)}.{untested} The median gap is {_median_gap(rows):.2f} points, "
        f"and the largest {worst['gap']:.2f} ({worst['model']})."
    )


def _correlation(row: dict[str, Any]) -> str:
    found = (
        f"The rank correlation of gap with log-likelihood is {row['rho']:.3f} "
        f"over {row['models']:,} distinct models (p = {row['p']:g})"
    )
    if row["published_rho"] is None:
        return f"{found}."
    return f"{found}; the published figure is {row['published_rho']:g} ({row['citation']})."


def _probe_details(tables: Tables) -> Iterator[str]:
    for row in tables.rows("model_probes"):
        recited = (
            f"completes {row['verbatim']:,} of {counted(row['completion_items'], 'question')} word for word"
            if row["completion_items"]
            else "had no question long enough to complete"
        )
        likelihood = (
            f"Its log-likelihood of the test items is {row['loglikelihood']:.3f} nats a character"
            if row["loglikelihood_items"]
            else f"Its log-likelihood was not measured: {row['why_no_loglikelihood'] or 'none was returned'}"
        )
        yield f"The model {row['model']} {recited}. {likelihood}."


def _twin_finding(tables: Tables) -> str | None:
    if not (rows := tables.rows("twin_measures")):
        return None
    twins = counted(len({row["twin"] for row in rows}), "twin set")
    differing = len({row["twin"] for row in rows if row["verdict"] == "differs"})
    return f"of {twins}, {some(differing, 'is', 'are')} shown to differ from the original"


def _twin_details(tables: Tables) -> Iterator[str]:
    limits = {(row["twin"], row["measure"]): row for row in tables.rows("twin_limits")}
    for name, rows in groupby(tables.rows("twin_measures"), lambda row: row["twin"]):
        measured = [row | limits.get((name, row["measure"]), {}) for row in rows]
        yield twin_sentences(f"The twin set {name}", measured)


def twin_sentences(name: str, rows: Rows) -> str:
    """Say whether one twin is matched, and how small a difference the tests could find."""
    return f"{name} {_twin_verdict(rows)}. {_twin_limits(rows)}"


def _twin_verdict(rows: Rows) -> str:
    def measures(verdict: str) -> str:
        return ", ".join(f"{r['measure']} (AUC {r['auc']:.2f})" for r in rows if r["verdict"] == verdict)

    undecided = measures("undecided")
    if differing := measures("differs"):
        return f"differs from the original, by {differing}"
    if slight := measures("differs slightly"):
        rest = f"; undecided are {undecided}" if undecided else ""
        return f"differs from the original only within the margin, by {slight}{rest}"
    if undecided:
        return f"is not shown to differ from the original, nor to match it: undecided are {undecided}"
    return f"is matched to the original in all {len(rows)} tests"


def _twin_limits(rows: Rows) -> str:
    fullest = max(rows, key=lambda row: row["twin_items"])
    size = f"{fullest['twin_items']:,} items against {fullest['original_items']:,}"
    if (shift := fullest.get("detectable_shift")) is None:
        return f"With {size}, no difference is large enough to be found reliably."
    return (
        f"With {size}, the smallest differences found four times in five are a shift of {shift:.2f} standard "
        f"deviations in a measure and a gap of {fullest['detectable_gap']:.1f} points in a score near 50%."
    )


def _cutoff_finding(tables: Tables) -> str | None:
    if not (rows := tables.rows("cutoff_scores")):
        return None
    tested = [row for row in rows if row["model"] != ALL and row["p_value"] is not None]
    if not tested:
        return "no single model has scores on both sides of its training cutoff"
    models = counted(len({row["model"] for row in tested}), "model")
    higher = len({row["model"] for row in tested if row["verdict"] == "higher before"})
    names = {row["benchmark"] for row in tested}
    where = names.pop() if len(names) == 1 else f"{len(names):,} benchmarks"
    return (
        f"of {models} tested on {where}, {some(higher, 'scores', 'score')} significantly higher "
        "before the training cutoff"
    )


def _cutoff_details(tables: Tables) -> Iterator[str]:
    def key(row: Mapping[str, Any]) -> tuple[str, str, str]:
        return row["benchmark"], row["model"], row["group"]

    merged = {key(row): row for row in tables.rows("cutoff_scores")}
    for row in tables.rows("cutoff_baselines") + tables.rows("verbatim_scores"):
        merged[key(row)] |= row
    for name, rows in groupby(sorted(merged.values(), key=key), lambda row: row["benchmark"]):
        yield f"{name}: {' '.join(cutoff_sentences(list(rows)))}"


def cutoff_sentences(rows: Rows) -> Iterator[str]:
    """Say what the rows of one benchmark show."""
    own = [row for row in rows if row["model"] != ALL]
    models = list({row["model"]: row for row in own}.values())
    whole = min(rows, key=lambda row: (row["group"] != ALL, row["model"] != ALL))
    scope = ", ".join(whole[key] for key in ("model", "group") if whole[key] != ALL)
    if tested := [row for row in own if row["p_value"] is not None]:
        yield from _drops(tested, len(models))
    elif whole["p_value"] is not None:
        yield f"Over all models together: {whole['verdict']}. {_CUTOFF_CAVEAT}"
    else:
        yield "No model has scores on both sides of its cutoff, so none was tested."
    yield from (f"{scope}: {sentence}" if scope else sentence for sentence in _cutoff_totals(whole))
    if 0 < len(undated := [row["model"] for row in models if not row["cutoff"]]) < len(models):
        yield f"No cutoff is known for {some_of(undated)}."
    facts = "shots", "trained_on_train"
    yield from procedure_warnings(Model(row["model"], **{f: row[f] for f in facts}) for row in models)


def _cutoff_totals(whole: Mapping[str, Any]) -> Iterator[str]:
    if beaten := [_beaten(whole, side) for side in ("before", "after") if whole.get(f"{side}_baselines")]:
        yield f"The baseline is beaten in {' and '.join(beaten)}."
    if whole.get("verbatim_pairs"):
        yield _verbatim(whole)
    if whole["left_out"] and whole["before_tasks"] + whole["after_tasks"]:
        yield (
            f"Scores left out, as empty, undated, without a cutoff or straddling it: {whole['left_out']:,}."
        )


def _drops(tested: Rows, models: int) -> Iterator[str]:
    higher = [row for row in tested if row["verdict"] == "higher before"]
    count, of = (len({row["model"] for row in rows}) for rows in (higher, tested))
    verb = some(count, "scores", "score")
    yield f"Of {counted(of, 'model')} tested, {verb} significantly higher before the cutoff."
    if models > of:
        yield f"Another {counted(models - of, 'lacks', 'lack')} scores on one side of it."
    row = max(higher or tested, key=lambda row: row["drop"])
    if row["drop"] <= 0:
        return
    tasks = "tasks" if row["group"] == ALL else f"{row['group']} tasks"
    before, after = (_score(row[f"{side}_mean"], row) for side in ("before", "after"))
    yield (
        f"The largest {'such ' if higher else ''}drop is that of {row['model']}, from {before} on "
        f"{row['before_tasks']:,} {tasks} to {after} on {row['after_tasks']:,}."
    )
    if row["control_models"]:
        yield (
            "Harder new tasks would look the same. As a control, the score of the "
            f"{counted(row['control_models'], 'model')} whose cutoff precedes every task "
            f"{'falls' if row['control_drop'] > 0 else 'rises'} by "
            f"{_score(abs(row['control_drop']), row)} on average at that date."
        )
    else:
        yield "Harder new tasks would look the same, and no model is old enough to serve as a control."


def _score(value: float, row: Mapping[str, Any]) -> str:
    """A share needs more decimals than a percent."""
    return f"{value:.1f}" if row["before_mean"] > 1 else f"{value:.3f}"


def _beaten(row: Mapping[str, Any], side: str) -> str:
    beaten, of = row[f"{side}_beaten"], row[f"{side}_baselines"]
    return f"{beaten:,} of {of:,} cases ({beaten / of:.1%}) {side} the cutoff"


def _verbatim(row: Mapping[str, Any]) -> str:
    over = f"{row['verbatim_pairs']:,} {'models' if row['model'] == ALL else 'tasks'}"
    if row["verbatim_rho"] is None:
        return f"Over {over}, verbatim counts and scores are too few or too alike to correlate."
    return (
        f"Over {over}, the count of verbatim completions has a rank correlation of "
        f"{row['verbatim_rho']:.2f} with the score (p = {row['verbatim_p']:.2g})."
    )


def _finding(tables: Tables) -> str:
    """The chapter's answer. Twin sets say nothing of scores, so they count only if nothing else does."""
    on_scores = "; ".join(filter(None, [_gap_finding(tables), _cutoff_finding(tables)]))
    said = on_scores or _twin_finding(tables) or "no scores were compared"
    return f"{said[0].upper()}{said[1:]}."


def _details(tables: Tables) -> Iterator[str]:
    yield from _gap_details(tables)
    yield from _probe_details(tables)
    yield from _twin_details(tables)
    yield from _cutoff_details(tables)


ROBUSTNESS = Part(
    "Does the score survive?",
    sections={
        "Gaps to variants and twins": [
            "variant_gaps",
            "variant_difficulty",
            "bait_taken",
            "added_steps",
            "variant_sets",
            "twin_gaps",
            "family_gaps",
            "model_gaps",
            "gap_correlations",
            "likelihood_gaps",
            "gap_warnings",
        ],
        "Probes of memory": ["model_probes"],
        "Twin sets": ["twin_measures", "twin_limits", "matched_items"],
        "Before and after the training cutoff": ["cutoff_scores", "cutoff_baselines", "verbatim_scores"],
    },
    finding=_finding,
    details=_details,
    caveats=[_GAP_CAVEAT, _TWIN_CAVEAT, _CUTOFF_CAVEAT],
    figures=[
        Figure(
            "variant_gaps",
            "The fall on variants",
            f"{_INTERVALS}, by kind of variant",
            "variant_gaps",
            "robustness.plots:intervals",
        ),
        Figure(
            "variant_sets",
            "The spread over the sets",
            "A dot for each model's accuracy on each set of variants, beside a tick for the originals",
            "variant_sets",
            "robustness.plots:sets",
        ),
        Figure("twin_gaps", "The fall on a twin", _INTERVALS, "twin_gaps", "robustness.plots:intervals"),
        Figure(
            "family_gaps",
            "Gaps by family",
            "A point for each family's mean fall in accuracy, on a line from its least to its most",
            "family_gaps",
            "robustness.plots:families",
        ),
        Figure(
            "gap_likelihoods",
            "Gap against log-likelihood",
            "A point for each model: its fall in accuracy against its log-likelihood of the test text",
            "likelihood_gaps",
            "robustness.plots:likelihoods",
        ),
        Figure(
            "twin_measures",
            "Twins against the original",
            "For each twin and measure, the chance that a twin's problem ranks above an original one",
            "twin_measures",
            "robustness.plots:measures",
        ),
        Figure(
            "cutoff_scores",
            "Scores on each side of the cutoff",
            "Each model's mean score on tasks from before its cutoff, and on those from after it",
            "cutoff_scores",
            "robustness.plots:sides",
        ),
    ],
)
