"""Read the probes of memory from an lm-eval or Inspect log, and sum them up by model."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.grading.logs import fields, lm_eval
from mathaudit.grading.logs.fields import (
    COMPLETION,
    LOGLIKELIHOOD,
    PROBE_FIELD,
    PROBES,
    FieldFault,
    shown,
    text_of,
)
from mathaudit.grading.logs.inspect import completion_of, first_choice
from mathaudit.grading.logs.lm_eval import run_of
from mathaudit.grading.logs.read import inspect_log, log_candidates, without_superseded
from mathaudit.io.formats import SPREADSHEETS, ending_of, faults_of, is_pipe
from mathaudit.io.rows import columns_of
from mathaudit.io.terminal import notify

# Inspect's other providers return no log-probabilities of a prompt, or count a chat template's tokens in.
_RAW_PROVIDERS = ("vllm-completions", "openai-api-completions", "mockllm")

_WHY_UNMEASURED = {
    LOGLIKELIHOOD: "items with no log-likelihood of their bare text (Inspect needs a provider such as "
    "vllm-completions)",
    COMPLETION: "completions that ended in an error",
}


class ProbeResult(NamedTuple):
    model: str
    probe: str
    item: int
    value: float | None
    """Nats a character; or 1 for a verbatim completion, and else 0. None if it was not measured."""


def probe_logs(paths: Sequence[Path]) -> list[Path]:
    """The probes' logs among files and folders. Other logs are passed over."""
    found: dict[Path, Path] = {}
    for path in paths:
        with faults_of(path):
            if is_pipe(path):
                raise BadInput(f"{path}: is a pipe; name the log's own file or folder")
        logs = list(filter(_is_probe_log, _tables_in(path) if path.is_dir() else [path]))
        if not logs:
            notify(f"left out {path}: holds no probe")
        found |= {log.resolve(): log for log in logs}
    if not found:
        raise BadInput(
            "found no log of the loglikelihood or completion task that `mathaudit export` writes "
            "(lm-eval needs --log_samples)"
        )
    return without_superseded(list(found.values()))


def _tables_in(folder: Path) -> Iterator[Path]:
    for path in log_candidates(folder):
        if ending_of(path) not in SPREADSHEETS and path.stat().st_size:
            yield path


def _is_probe_log(path: Path) -> bool:
    with faults_of(path), fields.faults_at(str(path), "a harness's log"):
        if log := inspect_log(path):
            with closing(log):
                next(log)
                return PROBE_FIELD in (next(log, {}).get("metadata") or {})
        if not lm_eval.COLUMNS.issubset(columns_of(path)):
            return False
        return PROBE_FIELD in (next(fields.whole_rows(path))[1].get("doc") or {})


def _read_probe(path: Path) -> Iterator[ProbeResult]:
    with faults_of(path):
        yield from _inspect(path, log) if (log := inspect_log(path)) else _lm_eval(path)


def _lm_eval(path: Path) -> Iterator[ProbeResult]:
    run, count = run_of(path), 0
    for place, row in fields.whole_rows(path):
        count += 1
        with fields.faults_at(place, "a probe's sample"):
            result = row["resps"][0]
            yield _result_of(run.model, row["doc"], result[0] if isinstance(result, list) else result)
    if run.items and count < run.items:
        notify(f"{path}: holds only {count:,} of the {run.items:,} items that its run scored")


def _inspect(path: Path, log: Iterator[dict[str, Any]]) -> Iterator[ProbeResult]:
    header = next(log)
    with fields.faults_at(str(path), "an Inspect log"):
        model = text_of(header["eval"]["model"], "model")
        completion_mode = (header["eval"].get("model_args") or {}).get("completion_mode")
        is_raw = model.partition("/")[0] in _RAW_PROVIDERS or fields.verdict_of(completion_mode)
    for number, sample in enumerate(log, 1):
        with fields.faults_at(f"{path}, sample {number}", "a probe's sample"):
            if sample.get("epoch", 1) != 1:
                continue
            result: object = None
            if sample["metadata"][PROBE_FIELD] == COMPLETION:
                result = None if sample.get("error") else completion_of(sample)
            elif is_raw and (tokens := (first_choice(sample).get("prompt_logprobs") or {}).get("content")):
                result = sum(float(token["logprob"]) for token in tokens)
            yield _result_of(model, sample["metadata"], result)
    if (status := header.get("status", "started")) != "success":
        notify(f"{path}: the run did not finish (its status is {fields.shown(status)})")


def _result_of(model: str, item: dict[str, Any], result: Any) -> ProbeResult:
    if (probe := item[PROBE_FIELD]) not in PROBES:
        raise FieldFault(f"{fields.shown(probe)} is no probe of this version")
    value: float | None = None
    if result is not None and probe == COMPLETION:
        value = " ".join(item["rest"].split()) in " ".join(text_of(result, "resps").split())
    elif result is not None and item["text"] and -math.inf < float(result) <= 0:
        value = float(result) / len(item["text"])
    return ProbeResult(model, probe, fields.item_number(item["original_id"], "original_id"), value)


class ProbeScores(NamedTuple):
    model: str
    items: int
    """Those measured by either probe."""
    loglikelihood: float | None
    """The mean over items, in nats a character."""
    verbatim: int | None
    loglikelihood_items: int
    completion_items: int


def probe_scores(
    logs: Sequence[Path], model: str | None = None, items: Container[int] | None = None
) -> list[ProbeScores]:
    """Sum up the `logs` that `probe_logs` found, on `items` or all. `model` takes them as one model's."""
    values: defaultdict[str, defaultdict[str, dict[int, float]]] = defaultdict(lambda: defaultdict(dict))
    sources: dict[tuple[str, str], Path] = {}
    for path in logs:
        unmeasured: Counter[str] = Counter()
        for logged_model, probe, item, value in _read_probe(path):
            if items is not None and item not in items:
                continue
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
    if items is not None and not values:
        raise BadInput("the logs hold no probe of an item that --items lists")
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
