"""What the rule files ask about an audit: its pins, shards, tables and receipts."""

import hashlib
import json
import math
import os
import shlex
import sys
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from pydantic_core import to_jsonable_python

from mathaudit.config.loading import load_settings
from mathaudit.config.local_logs import with_local_logs
from mathaudit.config.pinned import mirrors_of, pins_of
from mathaudit.config.settings import Log, Settings
from mathaudit.errors import AuditError, BadInput
from mathaudit.io.pins import Origin, Pin, SourceFile
from mathaudit.io.tables import Table, table_named
from mathaudit.provenance.code import code_of
from mathaudit.provenance.layout import DATA, RAW, RECEIPTS, REPLIES
from mathaudit.report.part import LABELS, Figure
from mathaudit.robustness.harness.kept import RESULTS, model_files, samples_name
from mathaudit.robustness.harness.model import TASKS, Model
from mathaudit.robustness.harness.redaction import SHORTEST_KEY
from mathaudit.workflow.jobs import BUILD_VARIABLE, REPLAY_VARIABLE
from mathaudit.workflow.parts import PARTS, TABLES_OF
from mathaudit.workflow.sharded import Sharded

# `mathaudit` is not on the PATH of an unactivated venv, or of a cluster's node. Snakemake halves the braces.
SHELL_PREFIX = (
    "set -euo pipefail; mathaudit() {{ " + shlex.quote(sys.executable) + ' -P -m mathaudit "$@"; }}; '
)

SHARD_ROWS = 250_000
SHARD_BYTES = 2**27
# The graders take as long to start as to grade a thousand replies, so small published logs share a job.
GRADED_ROWS = 5_000


class Plan:
    latest: ClassVar["Plan | None"] = None
    """The one that the Snakefile made, for the command that ran it."""

    def __init__(self, settings: Settings, bases: Sequence[Path] = ()) -> None:
        self.settings = settings = with_local_logs(settings)
        self.title, self.description = settings.title or settings.name, settings.description or ""
        self.root = f"results/{settings.name}"
        self.logs = f"logs/{settings.name}"
        self.workdir = Path.cwd()
        self.kept = Path(".scans", settings.name)
        """The lists of shards, and each shard's scan. They outlast the results, and are no part of them."""
        self.models = settings.models or {}
        self.config_folder = bases[-1] if bases else self.workdir
        self.replay = os.environ.get(REPLAY_VARIABLE)
        self.kept_replies = Path(self.replay or Path(REPLIES, settings.name))
        """What the models said. It outlasts the results, which hold a copy."""
        _refuse_written_keys(self.models)
        is_job = os.environ.get(BUILD_VARIABLE) == self.root
        self.sharded = {
            reference: Sharded(pin, self.kept / "lists", is_job)
            for reference in settings.files()
            if (pin := settings.pin(reference)).is_sharded
        }
        self.pins = pins_of(settings) | {reference: corpus.pin for reference, corpus in self.sharded.items()}
        self.mirrors = mirrors_of(settings, bases)
        for file in (file for pin in self.pins.values() for file in self.local_file(pin)):
            if "{" in str(file):
                raise BadInput(f"{file}: a source's folder may not hold a brace; rename it")
        self.parts = [part for part in PARTS if getattr(settings, part)]
        self.made: dict[str, list[str]] = {}
        """The outputs of each part's rules, as its rule file lists them."""

    def receipt(
        self, stage: str, *settings: object, job: str = "all", rule: str = "", resources: Iterable[Path] = ()
    ) -> str:
        """Name a job's receipt after its stage's code and `settings`, so that a change in either reruns it.

        `settings` must hold all of the config that the rule's inputs and params are made from.
        """
        given = json.dumps(to_jsonable_python(settings))
        # A name may be moved to a file that is already in `raw/`, and then no fetch runs.
        places = {name: pin.location for name, pin in sorted(self.pins.items()) if json.dumps(name) in given}
        causes = [stage, code_of(stage, resources), given, places]
        fingerprint = hashlib.sha256(json.dumps(causes).encode()).hexdigest()[:16]
        return f"{self.root}/{RECEIPTS}/{rule or stage.partition('.')[2]}/{job}.{fingerprint}.json"

    def scans_of(self, corpus: str) -> Path:
        """The folder of a corpus's scans, named after all that a shard's scan depends on but the shard."""
        leakage = self.settings.leakage
        assert leakage
        causes = [
            [code_of("leakage.list_problems"), code_of("leakage.scan_shards")],
            {split: self.pins[leakage.splits[split]].sha256 for split in leakage.splits_for(corpus)},
            [leakage.test_split, leakage.columns, leakage.threshold, leakage.corpora[corpus].columns],
        ]
        return self.kept / hashlib.sha256(json.dumps(to_jsonable_python(causes)).encode()).hexdigest()[:16]

    def raw(self, reference: str) -> str:
        return f"{self.root}/{RAW}/{self.pins[reference].location}"

    def rows(self, references: Iterable[str]) -> dict[str, int | None]:
        return {reference: self.pins[reference].rows for reference in sorted(references)}

    def distinct_pins(self) -> list[Pin]:
        """A file that the config has under two names is fetched once."""
        return list({pin.location: pin for pin in reversed(self.pins.values())}.values())

    def fetch_rule(self, pin: Pin) -> str:
        first = next(other for other in self.pins.values() if other.location == pin.location)
        return f"fetch_{first.source}_{first.file}"

    def fetch_receipt(self, pin: Pin) -> str:
        return self.receipt("workflow.fetch", pin.location, pin.sha256, rule=self.fetch_rule(pin))

    def local_file(self, pin: Pin) -> list[Path]:
        """The user's own copy, if there is one, so that an edit to it is checked against the pin."""
        if f"{pin.source}/{pin.file}" in self.sharded:  # Shards were checked as they were listed.
            return []
        if not (pin.folder and (file := pin.folder / pin.path).is_file()):
            return []
        # Snakemake takes braces for wildcards, and those of a folder above this one need not be named.
        return [Path(os.path.relpath(file)) if "{" in str(file) else file]

    def files(self, *parts: str) -> list[str]:
        """All that the parts fetch and make; by default, the whole audit so far."""
        references = {r for part in parts for r in self.settings.files_of(part)} if parts else self.pins
        fetched = [(self.raw(r), self.fetch_receipt(self.pins[r])) for r in sorted(references)]
        made = [self.made[part] for part in parts or self.made]
        return list(dict.fromkeys(str(file) for files in (*fetched, *made) for file in files))

    def files_in(self, folder: str, ending: str = "") -> list[str]:
        return [f for f in self.files() if f.startswith(f"{self.root}/{folder}/") and f.endswith(ending)]

    def data(self, part: str | None = None, names: Container[str] | None = None) -> list[str]:
        """The Parquet files of a part, or those that SQL reads under one of `names`."""
        files = map(str, self.made[part]) if part else self.files()
        data = [file for file in files if file.startswith(f"{self.root}/{DATA}/")]
        return [file for file in data if names is None or _name_of(file) in names]

    def tables(self, part: str) -> list[Table]:
        """Those for which this audit has the data."""
        names = set(map(_name_of, self.data()))
        return [
            table.given(names) for table in map(table_named, TABLES_OF[part]) if names.issuperset(table.reads)
        ]

    def parts_behind(self, part: str) -> list[str]:
        """The part itself, and any other whose data its tables read."""
        reads = {name for table in self.tables(part) for name in table.reads}
        return [other for other in self.parts if other == part or self.data(other, reads)]

    def figures(self) -> list[Figure]:
        tables = {table.name for part in self.parts for table in self.tables(part)}
        return [figure for part in PARTS.values() for figure in part.figures if figure.table in tables]

    def shards(self) -> dict[str, int]:
        keys = self.settings.keys
        assert keys
        asked = keys.shards if isinstance(keys.shards, dict) else dict.fromkeys(keys.splits, keys.shards)
        return {split: asked.get(split) or self._shards_for(file) for split, file in keys.splits.items()}

    def of_each_shard(self, *patterns: str) -> list[str]:
        jobs = [(split, shard) for split, count in self.shards().items() for shard in range(count)]
        return [pattern.format(split=split, shard=shard) for pattern in patterns for split, shard in jobs]

    def _shards_for(self, reference: str) -> int:
        pin = self.pins[reference]
        if pin.rows:
            return math.ceil(pin.rows / SHARD_ROWS)
        return 1 + sum(file.stat().st_size for file in self.local_file(pin)) // SHARD_BYTES

    def log_batches(self) -> dict[str, list[Log]]:
        """The logs of each job, which is named `FIRST..LAST` if it has several.

        A local log has a job of its own, so that it can come, change or go with no other graded again.
        """
        assert self.settings.grading
        logs, room = self.settings.grading.logs, 0
        own, shared = list[list[str]](), list[list[str]]()
        for name, log in logs.items():
            if any(self.pins[file].folder for file in log.files()):
                own.append([name])
                continue
            rows = sum(self.pins[file].rows or GRADED_ROWS for file in log.reply_files())
            if rows > room or log.benchmark != logs[shared[-1][0]].benchmark:
                shared.append([])
                room = GRADED_ROWS
            shared[-1].append(name)
            room -= rows
        return {
            "..".join(dict.fromkeys([names[0], names[-1]])): [logs[n] for n in names]
            for names in (*shared, *own)
        }

    def task_files(self) -> list[str]:
        names = [f"{task}.{ending}" for task in TASKS for ending in ("jsonl", "yaml")]
        return [
            f"{self.root}/tasks/{name}"
            for name in ("export.json", "inspect_tasks.py", "lm_eval_tasks.py", *names)
        ]

    def replies(self, models: Iterable[str], tasks: Container[str] = TASKS) -> list[str]:
        """The samples of each model and task, each followed by its results file."""
        return [
            f"{self.root}/{REPLIES}/{name}/{task}/{file}"
            for name in models
            for task in self.models[name].tasks()
            if task in tasks
            for file in (samples_name(task), RESULTS)
        ]

    def model_folder(self, name: str) -> Path | None:
        folder = self.models[name].folder
        return self.config_folder / Path(folder).expanduser() if folder else None

    def model_stamp(self, name: str) -> list[tuple[str, int, int]]:
        """Changes with a local model's files, which are too large to hash at every build."""
        folder = self.model_folder(name)
        files = model_files(folder) if folder else []
        return [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]

    def pinned_rows(self) -> list[dict[str, object]]:
        keys = self.settings.keys
        assert keys
        files = [("items", split, file) for split, file in keys.splits.items()]
        files += [("labels", keys.labels.split, keys.labels.file)] if keys.labels else []
        return [{"data": data, "split": split, "rows": self.pins[file].rows} for data, split, file in files]

    def sources(self) -> dict[str, dict[str, Any]]:
        records = {pin.location: pin.record() for pin in self.pins.values()}
        for corpus in self.sharded.values():
            records[corpus.pin.location]["shards"] = {
                "count": len(corpus.shards),
                "folder": str(corpus.folder),
            }
        return records

    def credits(self) -> dict[str, str]:
        """Whose work the labels are, and the scores of each comparison that was not made from replies."""
        keys, robustness = self.settings.keys, self.settings.robustness
        comparisons = robustness.gap.comparisons if robustness and robustness.gap else {}
        files = {name: given.accuracies or given.differences for name, given in comparisons.items()}
        files[LABELS] = keys.labels.file if keys and keys.labels else None
        return {name: self.pins[file].citation or file for name, file in files.items() if file}

    def portable_config(self) -> dict[str, Any]:
        """The config as a manifest keeps it: wholly pinned, with local files but shards read from `raw/`."""
        sources: dict[str, Any] = {}
        for reference, pin in self.pins.items():
            origin = pin.model_dump(include=set(Origin.model_fields) - {"folder"}, exclude_none=True)
            folder = {"folder": f"{RAW}/{pin.source}/{pin.revision}"} if pin.folder else {}
            file = pin.model_dump(include=set(SourceFile.model_fields), exclude_none=True)
            source = sources.setdefault(pin.source, {**origin, **folder, "files": {}})
            path = self.sharded[reference].pattern if reference in self.sharded else pin.record()["path"]
            source["files"][pin.file] = {**file, "path": str(path)}
        config = self.settings.model_dump(mode="json", exclude={"mirrors", "sources"}, exclude_none=True)
        if self.settings.keys:
            config["keys"]["shards"] = self.shards()
        return {**config, "sources": sources}


def _refuse_written_keys(models: Mapping[str, Model]) -> None:
    written = json.dumps(to_jsonable_python(models))
    for name, model in models.items():
        key = os.environ.get(model.key_variable or "", "").strip()
        if len(key) >= SHORTEST_KEY and key in written:
            raise BadInput(f"models.{name}: its key is written in the config too; take it out")


def _name_of(data_file: str) -> str:
    return data_file.split("/")[-2]


def plan_for(config: Mapping[str, Any], config_files: Sequence[Path]) -> Plan:
    """Stop before any job, and with no traceback, if the config cannot be used."""
    # Snakemake has moved to the working folder; PWD still names the one where the command was given.
    bases = [Path(os.environ.get("PWD", ".")), *(file.parent for file in config_files)]
    try:
        Plan.latest = Plan(load_settings(config, config_files), bases)
    except AuditError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
    return Plan.latest


def as_json(value: object) -> Callable[[object], str]:
    """A param that holds `value` as JSON. It is a function, or Snakemake would take braces for wildcards."""
    return lambda wildcards: json.dumps(to_jsonable_python(value))
