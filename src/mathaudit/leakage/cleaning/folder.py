"""The output folder: whether a run may use it, and how the results get there."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.io.files import write_json, write_text
from mathaudit.leakage.clean_copy import copy_without
from mathaudit.leakage.cleaning.card import card_of
from mathaudit.leakage.cleaning.journal import Journal
from mathaudit.leakage.cleaning.results import CARD, DROPPED, KEPT, SUMMARY, Cleaning
from mathaudit.leakage.cleaning.shards import Shard

UNFINISHED = ".unfinished"


class Folder:
    """Results are made under `.unfinished` and then moved up, `summary.json` last."""

    def __init__(self, path: Path) -> None:
        self.path, self.work = path, path / UNFINISHED
        is_free = not path.exists() or (path.is_dir() and not any(path.iterdir()))
        if not (is_free or self.work.is_dir() or self._summary()):
            raise BadInput(f"{path}: is in use; give --output a new or empty folder")

    def finished(self, recipe: dict[str, Any]) -> Cleaning | None:
        """The result that the folder holds already, if any."""
        if not (summary := self._summary()):
            return None
        self.check_recipe(summary["recipe"], recipe)
        for name in KEPT, DROPPED:
            if not (self.path / name).exists():
                raise BadInput(f"{self.path}: has lost its {name}; give --output a new or empty folder")
        self.tidy()
        return Cleaning(self.path, **{name: summary[name] for name in Cleaning._fields[1:]})

    def check_recipe(self, old: dict[str, Any], new: dict[str, Any]) -> None:
        """A recipe has all that the output depends on, under names that a message can use."""
        changed = [name for name in old | new if old.get(name) != new.get(name)]
        if changed:
            others = f" (and {len(changed) - 1:,} more)" if len(changed) > 1 else ""
            raise BadInput(
                f"{self.path}: holds a cleaning that differs from this one in {changed[0]}{others}; "
                "run it as it was begun, or give --output a new or empty folder"
            )

    def write(
        self, shards: Sequence[Shard], journal: Journal, cleaning: Cleaning, recipe: dict[str, Any]
    ) -> None:
        """Each step can be repeated, and a file that is copied whole is not copied again."""
        if not (self.path / KEPT).exists():
            for file, shard in enumerate(shards):
                if not (target := self.work / KEPT / shard.name).exists():
                    # Under its own name, which tells the format and goes into a gzip header.
                    draft = self.work / "copying" / target.name
                    copy_without(shard.path, draft, journal.extents(file))
                    shard.check_unchanged()
                    target.parent.mkdir(parents=True, exist_ok=True)
                    draft.replace(target)
            (self.work / KEPT).replace(self.path / KEPT)
        with (self.work / DROPPED).open("wb") as dropped:
            dropped.writelines(journal.lines())
        write_text(self.work / CARD, card_of(cleaning))
        fields = {name: value for name, value in cleaning._asdict().items() if name != "folder"}
        write_json(self.work / SUMMARY, fields | {"recipe": recipe})
        for name in DROPPED, CARD, SUMMARY:
            (self.work / name).replace(self.path / name)

    def tidy(self) -> None:
        shutil.rmtree(self.work, ignore_errors=True)

    def _summary(self) -> dict[str, Any] | None:
        """None also if the file is some other program's."""
        try:
            summary = json.loads((self.path / SUMMARY).read_bytes())
        except (OSError, ValueError):
            return None
        is_ours = isinstance(summary, dict) and summary.keys() >= {"recipe", *Cleaning._fields[1:]}
        return summary if is_ours else None
