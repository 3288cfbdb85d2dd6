"""Inspect's logs, in both of their containers, read as a stream and without Inspect."""

import json
import re
import struct
import zipfile
import zlib
from collections.abc import Generator, Iterator
from decimal import Decimal
from itertools import count
from pathlib import Path
from string import digits
from typing import Any, BinaryIO

from mathaudit.grading.harness_rules import HARNESS_RULES
from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import (
    NothingToGrade,
    Reply,
    last_message,
    refuse_probe,
    text_of,
    with_origin,
)
from mathaudit.grading.rules import OURS
from mathaudit.io.columns import HUGE_NUMBER, TOO_DEEP, FileFault
from mathaudit.io.escape import terminal_text
from mathaudit.io.formats import open_text
from mathaudit.io.json_document import StrictJson, json_value
from mathaudit.io.terminal import notify

MAX_SAMPLE_BYTES = 256_000_000
_ZSTANDARD = 93
_SAMPLE_ENTRY = re.compile(r"samples/(.*)_epoch_(\d{1,9})\.json")
_LIMIT_REASONS = ("max_tokens", "model_length", "length")


def zipped_log(path: Path) -> Generator[dict[str, Any], None, None]:
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as archive:
            # A retried sample is written again under the same name; the last one counts.
            entries = {entry.filename: entry for entry in archive.infolist()}
            # A run that was interrupted has only the header that it started with.
            if not (header := entries.get("header.json") or entries.get("_journal/start.json")):
                raise FileFault("is a zip archive but not an Inspect log; unpack it first")
            yield _entry(file, archive, header)
            for found in sorted(filter(None, map(_SAMPLE_ENTRY.fullmatch, entries)), key=_sample_order):
                yield _entry(file, archive, entries[found[0]])
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError) as error:
        raise FileFault(f"is not a whole Inspect log ({terminal_text(error)})") from None


def _sample_order(found: re.Match[str]) -> tuple[int, str]:
    return int(found[2]), found[1].zfill(20) if found[1].isdigit() else found[1]


def _entry(file: BinaryIO, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Any:
    name = terminal_text(entry.filename)
    if max(entry.file_size, entry.compress_size) > MAX_SAMPLE_BYTES:
        raise FileFault(f"{name} is over the limit of {MAX_SAMPLE_BYTES:,} bytes")
    if entry.compress_type == _ZSTANDARD:
        data = _unpack_zstandard(file, entry)
    else:
        with archive.open(entry) as stream:
            data = stream.read(entry.file_size)
    try:
        return json.loads(data, parse_float=Decimal)
    except RecursionError:
        raise FileFault(f"{name}: {TOO_DEEP}") from None
    except ValueError as error:
        raise FileFault(f"{name} is broken JSON ({error})") from None


def _unpack_zstandard(file: BinaryIO, entry: zipfile.ZipInfo) -> bytes:
    """`zipfile` reads Zstandard only from Python 3.14."""
    import pyarrow as pa

    file.seek(entry.header_offset)
    name_length, extra_length = struct.unpack("<26xHH", file.read(30))
    file.seek(name_length + extra_length, 1)
    packed = pa.BufferReader(file.read(entry.compress_size))
    data: bytes = pa.CompressedInputStream(packed, "zstd").read(entry.file_size)
    if zlib.crc32(data) != entry.CRC:
        raise zipfile.BadZipFile(f"bad checksum for {entry.filename}")
    return data


def json_log(path: Path) -> Generator[dict[str, Any], None, None]:
    import ijson

    with open_text(path) as stream:
        try:
            yield from _header_and_samples(ijson.basic_parse(StrictJson(stream)))
        except ijson.JSONError:
            raise FileFault("is not a whole Inspect log (its JSON is broken or cut short)") from None
        except UnicodeError:
            raise
        except (ValueError, ArithmeticError):
            raise FileFault(HUGE_NUMBER) from None


def _header_and_samples(events: Iterator[tuple[str, Any]]) -> Iterator[dict[str, Any]]:
    header: dict[str, Any] = {}
    for event, key in events:
        if event == "map_key":
            first = next(events)
            if key == "samples" and first[0] == "start_array" and header.keys() >= {"eval", "status"}:
                yield header
                while (first := next(events))[0] != "end_array":
                    yield json_value(first, events)
                return
            header[key] = json_value(first, events)
    # Another program may have reordered the keys, so that the samples had to wait.
    samples = header.pop("samples", None)
    yield header
    yield from samples if isinstance(samples, list) else ()


def inspect_replies(
    path: Path, log: Iterator[dict[str, Any]], verifier_column: str | None
) -> Iterator[Reply]:
    """`log` is the header, then the samples. Those come sorted by id, so replies are held until the end."""
    yield from sorted(_replies(path, log, verifier_column), key=lambda reply: (reply.item, reply.sample))


def _replies(path: Path, log: Iterator[dict[str, Any]], verifier_column: str | None) -> Iterator[Reply]:
    header = next(log)
    with fields.faults_at(str(path), "an Inspect log"):
        spec = header["eval"]
        model = text_of(spec["model"], "model")
        task = text_of(spec["task"], "task").rpartition("/")[2]
        keys = _score_keys(path, header)
        reducers = (spec.get("config") or {}).get("epochs_reducer") or ["mean"]
        ids = spec.get("dataset", {}).get("sample_ids") or ()
        places = {text_of(name, "id"): at for at, name in enumerate(ids)}
    number = failed = 0
    for number, sample in enumerate(log, 1):
        with fields.faults_at(f"{path}, sample {number}", "an Inspect sample"):
            name = text_of(sample["id"], "id")
            item = places.setdefault(name, len(places))
            metadata = sample.get("metadata") or {}
            refuse_probe(path, metadata)
            if sample.get("error") and not sample.get("scores"):
                failed += 1
                continue
            # An exported task's input holds the shots too.
            asked = ("original_id" in metadata and metadata.get("question")) or sample["input"]
            recorded: dict[str, bool] = {}
            answers, response = {}, completion_of(sample)
            for scorer, score in (sample.get("scores") or {}).items():
                key = fields.record(recorded, keys.get(scorer), scorer, score.get("value"))
                if key and isinstance(answer := score.get("answer"), str):
                    answers[key] = answer
            gold, other_golds = fields.golds_of(sample["target"], "target")
            reply = Reply(
                item=item,
                sample=int(sample.get("epoch", 1)) - 1,
                gold=gold,
                other_golds=other_golds,
                response=response,
                model=model,
                task=task,
                question=_resolved(last_message(asked, "user") if isinstance(asked, list) else asked, sample),
                subject=fields.first_text(metadata, fields.SUBJECT_FIELDS) or None,
                cut_off=first_choice(sample).get("stop_reason") in _LIMIT_REASONS,
                verifier_score=fields.verifier_scores(sample, verifier_column, 1)[0],
                recorded=recorded,
                id=name,
                recorded_answers=answers,
            )
            yield with_origin(reply, metadata)
    if not number:
        raise NothingToGrade(f"{path}: is an Inspect log with no samples; was it run with --no-log-samples?")
    if failed == number:
        raise NothingToGrade(f"{path}: every sample ended in an error")
    if failed:
        notify(f"{path}: samples that ended in an error are left out, as in Inspect's score: {failed:,}")
    if "mean" not in reducers and number > len(places):
        named = " and ".join(map(fields.shown, reducers))
        notify(f"{path}: Inspect reduced each sample's epochs by {named}; the scores here take their mean")
    if (status := header.get("status", "started")) != "success":
        notify(f"{path}: the run did not finish (its status is {fields.shown(status)})")


def first_choice(sample: dict[str, Any]) -> dict[str, Any]:
    choices: list[dict[str, Any]] = (sample.get("output") or {}).get("choices") or [{}]
    return choices[0]


def completion_of(sample: dict[str, Any]) -> str:
    completion = (sample.get("output") or {}).get("completion")
    return _resolved(completion or last_message([first_choice(sample).get("message", {})]), sample)


def _resolved(text: str, sample: dict[str, Any]) -> str:
    """Inspect stores a long text once, and refers to it."""
    if reference := re.fullmatch(r"(?:attachment|tc)://(\w+)", text):
        text = (sample.get("attachments") or sample["transcript"]["content"])[reference[1]]
    return text_of(text, "content")


def _score_keys(path: Path, header: dict[str, Any]) -> dict[str, str]:
    """Each scorer's key in `Reply.recorded`: its rule, unless an earlier scorer has the same."""
    keys: dict[str, str] = {}
    scorers = _scorers(header)
    for name, (kind, options) in scorers.items():
        rule = OURS if kind == "mathaudit_scorer" else None
        if kind == "match" and options.get("numeric") and options.get("location", "end") == "end":
            rule = _match_rule(path, header["eval"].get("packages", {}).get("inspect_ai"))
        if rule and rule not in keys.values():
            keys[name] = rule
        elif len(scorers) > 1:
            # One verdict stands beside our grader's: that of the first scorer which has no rule.
            is_first = not rule and fields.RECORDED not in keys.values()
            keys[name] = fields.RECORDED if is_first else f"{fields.RECORDED}:{name}"
    return keys


def _scorers(header: dict[str, Any]) -> dict[str, tuple[str, dict[str, Any]]]:
    """Each scorer's kind and options, by the name of its scores. A second `match` is called `match1`."""
    found: dict[str, tuple[str, dict[str, Any]]] = {}
    for scorer in header["eval"].get("scorers") or ():
        kind = scorer["name"].rpartition("/")[2]
        free = next(name for n in count() if (name := f"{kind}{n or ''}") not in found)
        found[scorer.get("score_name") or free] = kind, scorer.get("options") or {}
    # Older logs describe their scorers only in the results, by the names of their scores.
    scores = (header.get("results") or {}).get("scores") or ()
    return found or {s["name"]: (s["name"].rstrip(digits), s.get("params") or {}) for s in scores}


def _match_rule(path: Path, version: object) -> str:
    known = [name for name in HARNESS_RULES if name.startswith("inspect-")]
    if not (release := fields.release_of(version)):
        notify(f"{path}: its version of Inspect is unknown, so its verdicts are checked against {known[-1]}")
        return known[-1]
    return next((name for name in known if fields.release_of(name) >= release), known[-1])
