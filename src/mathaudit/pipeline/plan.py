"""What the rule files ask about an audit: its paths, pins, shards, stages and tables."""

import math
import platform
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.pipeline.config import load_settings
from mathaudit.pipeline.pinned import mirrors_of, pins_of
from mathaudit.pipeline.settings import Settings
from mathaudit.pipeline.stage import Stage
from mathaudit.provenance.layout import DATA, RAW, TABLES
from mathaudit.provenance.run_record import now
from mathaudit.report.sections import SECTIONS
from mathaudit.report.table import FORMATS, Table, table_named
from mathaudit.sources.pins import Origin, SourceFile

SHARD_ROWS = 250_000
SHARD_BYTES = 2**27


class Plan:
    def __init__(self, settings: Settings, bases: Sequence[Path] = ()) -> None:
        self.settings = settings
        self.root = f"results/{settings.name}"
        self.logs = f"logs/{settings.name}"
        self.pins = pins_of(settings)
        self.mirrors = mirrors_of(settings, bases)
        self.stages: list[Stage] = []
        self.data: dict[str, list[str]] = {}
        """The files behind each name that SQL can read."""

    def stage(self, name: str, function: str, **details: Any) -> Stage:
        self.stages.append(Stage(self.root, self.logs, name, f"mathaudit.{function}", **details))
        return self.stages[-1]

    def receipts(self, but: Stage | None = None) -> list[str]:
        return [receipt for stage in self.stages if stage is not but for receipt in stage.each(stage.receipt)]

    def sources(self) -> dict[str, dict[str, Any]]:
        return {pin.location: pin.record() for pin in self.pins.values()}

    def portable_config(self) -> dict[str, Any]:
        """The config as a manifest keeps it: wholly pinned, with local sources read from `raw/`."""
        sources: dict[str, Any] = {}
        for pin in self.pins.values():
            origin = pin.model_dump(include=set(Origin.model_fields) - {"folder"}, exclude_none=True)
            folder = {"folder": f"{RAW}/{pin.source}/{pin.revision}"} if pin.folder else {}
            file = pin.model_dump(include=set(SourceFile.model_fields), exclude_none=True)
            source = sources.setdefault(pin.source, {**origin, **folder, "files": {}})
            source["files"][pin.file] = {**file, "path": pin.record()["path"]}
        config = self.settings.model_dump(mode="json", exclude={"mirrors", "sources"}, exclude_none=True)
        config["keys"]["shards"] = self.shards()
        return {**config, "sources": sources}

    def invocation(self) -> dict[str, Any]:
        return {"started": now(), "host": platform.node(), "command": ["snakemake", *sys.argv[1:]]}

    def fetch(self, reference: str) -> Stage:
        """A stage for each pin, so that a new pin fetches no other."""
        pin = self.pins[reference]
        for stage in self.stages:
            if stage.identity == [pin.location, pin.sha256]:  # The same file, under another name.
                return stage
        return self.stage(
            f"fetch_{reference.replace('/', '_')}",
            "sources.fetch:fetch",
            identity=[pin.location, pin.sha256],
            context={"pin": pin.model_dump(mode="json"), "mirrors": list(map(str, self.mirrors))},
        )

    def local_file(self, reference: str) -> list[Path]:
        """The user's own copy, if there is one, so that an edit to it is checked against the pin."""
        pin = self.pins[reference]
        return [pin.folder / pin.path] if pin.folder and (pin.folder / pin.path).is_file() else []

    def raw(self, reference: str) -> str:
        return f"{self.root}/{RAW}/{self.pins[reference].location}"

    def dataset(self, name: str, stage: Stage) -> str:
        """Declare that each job of `stage` writes a Parquet file of the data `name`."""
        pattern = f"{self.root}/{DATA}/{name}/{stage.job}.parquet"
        self.data[name] = stage.each(pattern)
        return pattern

    def inputs(self) -> dict[str, list[str]]:
        """All data declared so far, as a rule's named inputs."""
        return {f"{name}_": files for name, files in self.data.items()}

    def files(self) -> list[str]:
        """Raw files and data. The build asks for them all, so that it makes a deleted one again."""
        return [*map(self.raw, self.pins), *(file for files in self.data.values() for file in files)]

    def shards(self) -> dict[str, int]:
        keys = self.settings.keys
        asked = keys.shards if isinstance(keys.shards, dict) else dict.fromkeys(keys.splits, keys.shards)
        return {split: asked.get(split) or self._shards_for(file) for split, file in keys.splits.items()}

    def shard_jobs(self) -> list[dict[str, object]]:
        return [{"split": split, "shard": n} for split, count in self.shards().items() for n in range(count)]

    def pinned_rows(self) -> list[dict[str, object]]:
        keys = self.settings.keys
        files = [("items", split, file) for split, file in keys.splits.items()]
        files += [("labels", keys.labels.split, keys.labels.file)] if keys.labels else []
        return [{"data": data, "split": split, "rows": self.pins[file].rows} for data, split, file in files]

    def tables(self) -> list[Table]:
        declared = (table_named(name) for names in SECTIONS.values() for name in names)
        return [table for table in declared if self.data.keys() >= set(table.reads)]

    def table_files(self, formats: Sequence[str] = FORMATS) -> list[str]:
        return [
            f"{self.root}/{TABLES}/{table.name}.{ending}" for table in self.tables() for ending in formats
        ]

    def _shards_for(self, reference: str) -> int:
        if rows := self.pins[reference].rows:
            return math.ceil(rows / SHARD_ROWS)
        return 1 + sum(file.stat().st_size for file in self.local_file(reference)) // SHARD_BYTES


def plan_for(config: Mapping[str, Any], config_files: Sequence[Path], started_in: str) -> Plan:
    """Stop before any job, and with no traceback, if the config cannot be used."""
    try:
        return Plan(
            load_settings(config, config_files), [Path(started_in), *(f.parent for f in config_files)]
        )
    except BadInput as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
