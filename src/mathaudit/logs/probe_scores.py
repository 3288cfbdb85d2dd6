"""The probes' results, summed up for each model."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from mathaudit.errors import BadInput
from mathaudit.logs.exported import COMPLETION, LOGLIKELIHOOD
from mathaudit.logs.fields import shown
from mathaudit.logs.probes import read_probe
from mathaudit.notices import notify

_WHY_UNMEASURED = {
    LOGLIKELIHOOD: "items with no log-likelihood of their bare text (Inspect needs a provider such as "
    "vllm-completions)",
    COMPLETION: "completions that ended in an error",
}


class ProbeScores(NamedTuple):
    model: str
    items: int
    """Those measured by either probe."""
    loglikelihood: float | None
    """The mean over items, in nats a character."""
    verbatim: int | None
    loglikelihood_items: int
    completion_items: int


def probe_scores(logs: Sequence[Path], model: str | None = None) -> list[ProbeScores]:
    """`logs` come from `probe_logs`. `model` takes them all as one model's."""
    values: defaultdict[str, defaultdict[str, dict[int, float]]] = defaultdict(lambda: defaultdict(dict))
    sources: dict[tuple[str, str], Path] = {}
    for path in logs:
        unmeasured: Counter[str] = Counter()
        for logged_model, probe, item, value in read_probe(path):
            name = model or logged_model
            measured = values[name][probe]
            if value is None:
                unmeasured[probe] += 1
                continue
            earlier = sources.setdefault((name, probe), path)
            if earlier != path or item in measured:
                raise BadInput(
                    f"{path}: holds a second run of the {probe} probe for {shown(name)}, "
                    f"after {earlier}; name only one run"
                )
            measured[item] = value
        for probe, count in unmeasured.items():
            notify(f"{path}: left out {_WHY_UNMEASURED[probe]}: {count:,}")
    scores = [_summed(name, each[LOGLIKELIHOOD], each[COMPLETION]) for name, each in sorted(values.items())]
    sizes = {score.loglikelihood_items for score in scores}, {score.completion_items for score in scores}
    if any(len(size - {0}) > 1 for size in sizes):
        notify("the models were probed on different numbers of items, so their figures do not compare")
    return scores


def _summed(model: str, likelihoods: dict[int, float], completions: dict[int, float]) -> ProbeScores:
    return ProbeScores(
        model=model,
        items=len(likelihoods | completions),
        loglikelihood=round(fmean(likelihoods.values()), 6) if likelihoods else None,
        verbatim=int(sum(completions.values())) if completions else None,
        loglikelihood_items=len(likelihoods),
        completion_items=len(completions),
    )
