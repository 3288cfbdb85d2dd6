"""What the rule files ask about an audit: its paths, pins, shards, stages and tables."""

import math
import platform
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from mathaudit.config.loading import load_settings
from mathaudit.config.pinned import mirrors_of, pins_of
from mathaudit.config.settings import Settings
from mathaudit.errors import BadInput
from mathaudit.io.pins import Origin, SourceFile
from mathaudit.io.tables import FORMATS, table_named
from mathaudit.provenance.code import Code, code_of
from mathaudit.provenance.history import now
from mathaudit.provenance.layout import DATA, RAW
from mathaudit.report.contents import PARTS
from mathaudit.report.part import Figure
from mathaudit.workflow.garbage import collect_seldom
from mathaudit.workflow.publication import Publication
from mathaudit.workflow.stage import Stage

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
        self.pages: list[str] = []
        self.publications: list[Publication] = []
        self._makers: dict[str, Stage] = {}

    def stage(self, name: str, function: str, **details: Any) -> Stage:
        self.stages.append(Stage(self.root, self.logs, name, f"mathaudit.{function}", **details))
        return self.stages[-1]

    def receipts(self, but: Stage | None = None, until: Stage | None = None) -> list[str]:
        """Of every stage, or of one and all that it follows from."""
        stages = until.with_ancestors() if until else self.stages
        return [receipt for stage in stages if stage is not but for receipt in stage.each(stage.receipt)]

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
        if self.settings.keys:
            config["keys"]["shards"] = self.shards()
        return {**config, "sources": sources}

    def invocation(self) -> dict[str, Any]:
        return {"started": now(), "host": platform.node(), "command": ["snakemake", *sys.argv[1:]]}

    def graders(self) -> list[Code]:
        """Code that is loaded by name, so that no import leads a stage's fingerprint to it."""
        modules = "algebra", "harnesses.minerva_compare", "harnesses.math_verify"
        return [code_of(f"mathaudit.grading.{module}") for module in modules]

    def fetch(self, reference: str) -> Stage:
        """A stage for each pin, so that a new pin fetches no other."""
        pin = self.pins[reference]
        for stage in self.stages:
            if stage.identity == [pin.location, pin.sha256]:  # The same file, under another name.
                return stage
        return self.stage(
            f"fetch_{reference.replace('/', '_')}",
            "io.fetch:fetch",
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
        self.data[name], self._makers[name] = stage.each(pattern), stage
        return pattern

    def page(self, name: str) -> str:
        """Declare a file for readers, beside the report."""
        self.pages.append(f"{self.root}/{name}")
        return self.pages[-1]

    def inputs(self, names: Iterable[str]) -> dict[str, list[str]]:
        """Data as a rule's named inputs."""
        return {f"{name}_": self.data[name] for name in sorted(names)}

    def publish(self, part: str, gate: str, also: Iterable[str] = (), **params: Any) -> None:
        """Close a part: gate the data declared since the last one, beside `also`, then render its tables."""
        checked = [name for name in self.data if not any(name in done.checked for done in self.publications)]
        checked += [name for name in also if name in self.data]
        gating = self.stage(
            f"gate_{part}", gate, after=[self._makers[name] for name in checked], params=params
        )
        tables = [
            table for table in map(table_named, PARTS[part].tables) if self.data.keys() >= set(table.reads)
        ]
        earlier = self.gates_of({name for table in tables for name in table.reads})
        rendering = self.stage(
            f"tables_{part}",
            "io.rendering:render_tables",
            after=[gating, *(done.gate for done in earlier)],
            resources=[table.file for table in tables],
        )
        self.publications.append(Publication(part, gating, checked, rendering, tables))

    def figures(self) -> list[Figure]:
        """Those whose tables this audit has."""
        tables = {table.name for done in self.publications for table in done.tables}
        return [figure for part in PARTS.values() for figure in part.figures if figure.table in tables]

    def gates_of(self, names: set[str]) -> list[Publication]:
        """The parts whose gates vouch for some of this data."""
        return [done for done in self.publications if names.intersection(done.checked)]

    def files(self) -> list[str]:
        """Raw files, data and pages. The build asks for them all, so that it makes a deleted one again."""
        data = (file for files in self.data.values() for file in files)
        return [*map(self.raw, self.pins), *data, *self.pages]

    def shards(self) -> dict[str, int]:
        keys = self.settings.keys
        assert keys
        asked = keys.shards if isinstance(keys.shards, dict) else dict.fromkeys(keys.splits, keys.shards)
        return {split: asked.get(split) or self._shards_for(file) for split, file in keys.splits.items()}

    def shard_jobs(self) -> list[dict[str, object]]:
        return [{"split": split, "shard": n} for split, count in self.shards().items() for n in range(count)]

    def pinned_rows(self) -> list[dict[str, object]]:
        keys = self.settings.keys
        assert keys
        files = [("items", split, file) for split, file in keys.splits.items()]
        files += [("labels", keys.labels.split, keys.labels.file)] if keys.labels else []
        return [{"data": data, "split": split, "rows": self.pins[file].rows} for data, split, file in files]

    def table_files(self, endings: Sequence[str] = FORMATS) -> list[str]:
        return [file for publication in self.publications for file in publication.files(*endings)]

    def _shards_for(self, reference: str) -> int:
        if rows := self.pins[reference].rows:
            return math.ceil(rows / SHARD_ROWS)
        return 1 + sum(file.stat().st_size for file in self.local_file(reference)) // SHARD_BYTES


def plan_for(config: Mapping[str, Any], config_files: Sequence[Path], started_in: str) -> Plan:
    """Stop before any job, and with no traceback, if the config cannot be used."""
    collect_seldom()
    try:
        return Plan(
            load_settings(config, config_files), [Path(started_in), *(f.parent for f in config_files)]
        )
    except BadInput as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
