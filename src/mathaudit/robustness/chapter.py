"""Does the score survive?"""

from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any

from mathaudit.report.part import Figure, Part, Tables
from mathaudit.robustness.concern import MEASURE_IT, comparisons_of, concern, finding
from mathaudit.robustness.results import MEASURES
from mathaudit.robustness.sentences import CUTOFF_CAVEAT, Rows, cutoff_sentences, twin_sentences
from mathaudit.text.phrases import counted, listed, span

_GAP_CAVEAT = (
    "A gap does not show that a model saw the test set: new problems that are harder look the same. "
    "Models of one family are not independent, so a correlation is less sure than its interval says."
)
_QUOTED_WARNINGS = 3
_INTERVALS = "A point for each model's fall in accuracy, on a line for its 95% interval"

_TWIN_CAVEAT = (
    "A twin that is matched in size, length and wording can still be harder, and one that differs in them "
    "need not be. The tests take a set's problems to be independent, which variants of one problem are not."
)


def _gap_details(tables: Tables) -> Iterator[str]:
    for comparison in comparisons_of(tables):
        sentences = [comparison.falls(), comparison.extent()]
        for table, say in _BREAKDOWNS.items():
            if own := comparison.rows(table):
                sentences += say(own)
        sentences += (
            _correlation(row) for row in comparison.rows("gap_correlations") if row["rho"] is not None
        )
        yield " ".join(sentences)
    warnings = [f"{row['comparison']}: {row['warning']}" for row in tables.rows("gap_warnings")]
    if len(warnings) > _QUOTED_WARNINGS:
        warnings = [f"The gaps come with {len(warnings):,} warnings, listed among the tables."]
    yield from warnings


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


def _correlation(row: Mapping[str, Any]) -> str:
    interval = "" if row["low"] is None else f"interval {row['low']:.2f} to {row['high']:.2f}, "
    found = (
        f"Over {row['models']:,} distinct models, we find a rank correlation of {row['rho']:.2f} between "
        f"gap and log-likelihood ({interval}p = {row['p']:g})"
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


def _twin_details(tables: Tables) -> Iterator[str]:
    limits = {(row["twin"], row["measure"]): row for row in tables.rows("twin_limits")}
    for name, rows in groupby(tables.rows("twin_measures"), lambda row: row["twin"]):
        measured = [row | limits.get((name, row["measure"]), {}) for row in rows]
        yield twin_sentences(f"The twin set {name}", measured)


def _cutoff_details(tables: Tables) -> Iterator[str]:
    def key(row: Mapping[str, Any]) -> tuple[str, str, str]:
        return row["benchmark"], row["model"], row["group"]

    merged = {key(row): row for row in tables.rows("cutoff_scores")}
    for row in tables.rows("cutoff_baselines") + tables.rows("verbatim_scores"):
        merged[key(row)] |= row
    for name, rows in groupby(sorted(merged.values(), key=key), lambda row: row["benchmark"]):
        yield f"{name}: {' '.join(cutoff_sentences(list(rows)))}"


def _details(tables: Tables) -> Iterator[str]:
    yield from _gap_details(tables)
    yield from _probe_details(tables)
    yield from _twin_details(tables)
    yield from _cutoff_details(tables)


ROBUSTNESS = Part(
    "Does the score survive?",
    meaning="A model that has learnt the test items by heart scores lower on new problems of the same kind.",
    enabling=MEASURE_IT,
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
    finding=finding,
    concern=concern,
    details=_details,
    terms={
        "gap": "A model's score on the original items less its score on new ones, in points.",
        "variant": "An item with other names or numbers, an irrelevant clause (noop) or more steps.",
        "twin": "A set of new problems that was written to be like the original.",
        "log-likelihood": "How readily a model would write the test items itself. It is high for text "
        "that the model has learnt.",
        "rank correlation": "From −1 to 1: how far models that are high on one figure are high on the other.",
        "AUC": "The chance that a twin's problem ranks above an original one on some measure. It is 0.5 for "
        "sets that are alike.",
        "measure": "A count that can be taken of any problem, such as its question's words or numbers.",
        "classifier": "A rule that is fitted to tell a twin's problems from the originals, by their measures "
        "or their words.",
        "cutoff": "The date at which a model's training text ends.",
    },
    caveats={"model_gaps": _GAP_CAVEAT, "twin_measures": _TWIN_CAVEAT, "cutoff_scores": CUTOFF_CAVEAT},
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
            "A point for each family's mean fall in accuracy, on a line from its least to its most. Unless "
            "it was given, a family is just the first word of a model's name, and may be one model",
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
