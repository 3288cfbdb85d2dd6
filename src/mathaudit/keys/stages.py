"""What the key rules of the workflow run."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mathaudit.grading.answer_forms import form_of, probe_forms
from mathaudit.io.expectations import pass_gate
from mathaudit.io.rows import check_rows, count_rows
from mathaudit.io.store import connect, footer_of, stream
from mathaudit.keys.answers import answer_value
from mathaudit.keys.check import SolutionCheck, check_equations, is_faulty, is_safe
from mathaudit.keys.corrections import corrections_of, effect_of
from mathaudit.keys.duplicates import Earlier, digest_of
from mathaudit.keys.expectations import SUITES
from mathaudit.keys.findings import Finding, FindingKind
from mathaudit.keys.key_columns import KeyColumns, key_rows
from mathaudit.keys.labels import write_labels
from mathaudit.keys.review import signals_of
from mathaudit.keys.schemas import (
    CLASSES,
    CORRECTIONS,
    EQUATIONS,
    FINDINGS,
    ITEM_REMARKS,
    ITEMS,
    KEY_PARTS,
    PROBES,
    SCHEMAS,
    SHOTS,
    SIGNALS,
    STANDINGS,
    STEPS,
    SUSPECTS,
    VOTERS,
    WITNESSES,
)
from mathaudit.keys.shapes import Key, check_key
from mathaudit.keys.shots import default_shots
from mathaudit.provenance.pairing import write_digests
from mathaudit.provenance.receipts import Data, Output
from mathaudit.text.arithmetic.conservative import find_equations
from mathaudit.text.arithmetic.steps import explanation_of, style_of, style_of_result

_SHARD = Path(__file__).with_name("shard_items.sql")
_SHARD_KEYS = Path(__file__).with_name("shard_keys.sql")
_WRONG_STEPS = Path(__file__).with_name("wrong_witnesses.sql")
_PINS = pa.schema({"data": pa.string(), "split": pa.string(), "rows": pa.int64()})


def ingest(
    raw: Path,
    split: str,
    columns: dict[str, Any],
    items: Output,
    digests: Output,
    key_parts: Output,
    rows: int | None = None,
) -> None:
    """Number the items of a raw file, and keep what their keys have beside a solution."""
    named = KeyColumns(**columns)
    with ITEMS.writer(items) as add, KEY_PARTS.writer(key_parts) as add_parts:
        for row, key in key_rows(raw, named):
            add((split, row.index, key.question, key.solution or key.gold or ""))
            identity = digest_of(key.question, key.options), named.settled_answer(key)
            add_parts((split, row.index, key.gold, json.dumps(key.options), key.is_equation, *identity))
    check_rows(raw, pq.read_metadata(items).num_rows, rows)
    write_digests(items, digests)


def evaluate(
    items: Path, split: str, shard: int, shards: int, equations: Output, steps: Output, classes: Output
) -> None:
    """Find and decide the equations of one shard with the conservative reader, and class its items."""
    with EQUATIONS.writer(equations) as add:

        def checks() -> Iterator[tuple[int, SolutionCheck]]:
            for item, question, solution in _shard_of(items, shard, shards):
                found = list(find_equations(solution))
                for step, equation in enumerate(found):
                    add((split, item, step, *equation))
                yield item, check_equations(solution, found, question)

        _write_verdicts(checks(), split, steps, classes)


def read_fully(
    items: Path,
    key_parts: Path,
    split: str,
    shard: int,
    shards: int,
    steps: Output,
    classes: Output,
    findings: Output,
    signals: Output,
    corrections: Output,
    standings: Output,
    item_remarks: Output,
) -> None:
    """Check one shard with the full reader, and follow each key's numbers."""
    with (
        FINDINGS.writer(findings) as add_finding,
        SIGNALS.writer(signals) as add_signal,
        CORRECTIONS.writer(corrections) as add_correction,
        STANDINGS.writer(standings) as add_standing,
        ITEM_REMARKS.writer(item_remarks) as add_remark,
    ):

        def checks() -> Iterator[tuple[int, SolutionCheck]]:
            for item, key, earlier in _keys_of(items, key_parts, shard, shards):
                question, solution, check = key.question, key.solution, check_key(key, "full", earlier)
                for r in check.remarks:
                    add_remark((split, item, r.kind, r.is_fault, earlier and earlier.item, r.reason))
                fixes = [] if key.is_equation else corrections_of(check, question)
                standing = is_faulty(check), is_safe(check), check.checked, effect_of(check, fixes)
                add_standing((split, item, len(check.steps), *standing))
                for f in check.findings:
                    values = _texts(f.printed, f.expected, f.corrected_answer)
                    add_finding((split, item, f.step, f.kind, *values, f.reason, *_shown(f, check)))
                for s in signals_of(question, solution, check):
                    add_signal((split, item, s.step, s.kind, s.weight, s.reason))
                for c in fixes:
                    values = _texts(c.printed, c.suggested, c.corrected_answer)
                    add_correction(
                        (split, item, c.step, c.kind, *values, c.reason, *(c.span or (None, None)))
                    )
                yield item, check

        _write_verdicts(checks(), split, steps, classes)


def recheck(steps: list[Path], full_steps: list[Path], witnesses: Output, full_witnesses: Output) -> None:
    """Have SymPy check every step that a reader called wrong."""
    from mathaudit.text.arithmetic.oracle import confirms  # loads SymPy

    for files, checked in ((steps, witnesses), (full_steps, full_witnesses)):
        with connect({"steps": files}) as database, WITNESSES.writer(checked) as add:
            for split, item, step, witness, exact in stream(database, _WRONG_STEPS.read_text()):
                add((split, item, step, witness, confirms(witness, exact)))


def join_labels(
    raw: Path, items: Path, columns: dict[str, Any], labels: Output, rows: int | None = None
) -> None:
    """Join labels such as GSM8K-Platinum's to the items."""
    if rows is not None:
        check_rows(raw, count_rows(raw), rows)
    write_labels(raw, items, labels, columns)


def find_suspects(
    raw: list[Path],
    references: list[str],
    logs: list[dict[str, Any]],
    items: list[Path],
    suspects: Output,
    voters: Output,
) -> None:
    """Rank the keys by the replies in the logs, as `mathaudit suspects` does."""
    from mathaudit.grading.configured import configured_logs
    from mathaudit.keys.suspects import Key, rank_keys  # loads SciPy

    with connect({"items": items}) as database, configured_logs(logs, references, raw) as runs:
        keys = map(Key._make, stream(database, "SELECT split, item, question, solution FROM items"))
        found = rank_keys(runs, keys, jobs=1)
    with SUSPECTS.writer(suspects) as add:
        for suspect in found:
            row = {k: ", ".join(v) if isinstance(v, list) else v for k, v in suspect._asdict().items()}
            add([row[column] for column in SUSPECTS.columns])
    with VOTERS.writer(voters) as add:
        for panel in found.panels:
            for model, accuracy, votes in panel.voters:
                add((panel.benchmark, panel.items, panel.warning, model, round(accuracy, 4), round(votes, 2)))


def probe_rules(probes: Output) -> None:
    """Record how the harnesses read each form of answer."""
    _, *fields = PROBES.columns
    with PROBES.writer(probes) as add:
        for number, probe in enumerate(probe_forms()):
            add((number, *(getattr(probe, field) for field in fields)))


def draw_shots(train: Path, test: Path, shots: Output) -> None:
    """Record which train items the harnesses show as shots."""
    with SHOTS.writer(shots) as add:
        for shot in default_shots(footer_of(train)["rows"], footer_of(test)["rows"]):
            add((shot.harness, "train", shot.train_item, shot.shown_to))


def gate_keys(data: Data, pins: list[dict[str, Any]], summary: Output) -> None:
    """Hold the data to its expectations."""
    kinds = pa.table({"kind": list(map(str, FindingKind))})
    pass_gate(summary, SUITES, SCHEMAS, data, pins=pa.Table.from_pylist(pins, _PINS), finding_kinds=kinds)


def _shard_of(items: Path, shard: int, shards: int) -> Iterator[tuple[int, str, str]]:
    with connect({"items": items}) as database:
        yield from stream(database, _SHARD.read_text(), **_bounds(items, shard, shards))


def _keys_of(
    items: Path, key_parts: Path, shard: int, shards: int
) -> Iterator[tuple[int, Key, Earlier | None]]:
    with connect({"items": items, "key_parts": key_parts}) as database:
        rows = stream(database, _SHARD_KEYS.read_text(), **_bounds(items, shard, shards))
        for item, question, solution, gold, options, is_equation, first, answer in rows:
            # An answer alone is stored as its item's solution, where labels and `diff` look for it.
            working = "" if solution == gold else solution
            key = Key(question, working, gold, tuple(json.loads(options)), is_equation)
            yield item, key, None if first in (None, item) else Earlier(first, answer)


def _bounds(items: Path, shard: int, shards: int) -> dict[str, int]:
    count = footer_of(items)["rows"]
    return {"first": count * shard // shards, "stop": count * (shard + 1) // shards}


def _write_verdicts(
    checks: Iterable[tuple[int, SolutionCheck]], split: str, steps: Path, classes: Path
) -> None:
    with STEPS.writer(steps) as add_step, CLASSES.writer(classes) as add_class:
        for item, check in checks:
            form = "missing" if check.answer is None else form_of(check.answer)
            add_class((split, item, check.item_class, check.answer, form, check.answer_held))
            for number, step in enumerate(check.steps):
                kind, start, end, text, verdict, exact, witness = step[:7]
                as_read, _, fault = explanation_of(step, check.solution) if witness else (None,) * 3
                value = None if exact is None else str(exact)
                shown = None if exact is None else style_of(step, check.solution).shown(exact)
                said = as_read, fault, shown
                add_step((split, item, number, kind, start, end, text, verdict, value, witness, *said))


def _shown(finding: Finding, check: SolutionCheck) -> tuple[str, str, str | None]:
    """A finding's numbers as the key writes them."""
    ours, last = (
        style_of_result(value, check.steps, check.solution)
        for value in (finding.expected, answer_value(check.answer))
    )
    answer = None if finding.corrected_answer is None else last.bare(finding.corrected_answer)
    return ours.bare(finding.printed), ours.bare(finding.expected), answer


def _texts(*values: object) -> list[str | None]:
    return [None if value is None else str(value) for value in values]
