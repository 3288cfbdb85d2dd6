"""Stages: how the harnesses read answer forms, and which train items they show as shots."""

from pathlib import Path

from mathaudit.grading.answer_forms import probe_forms
from mathaudit.keys.schemas import PROBES, SHOTS
from mathaudit.keys.shots import default_shots
from mathaudit.store.schema import footer_of


def probe_rules(probes: Path) -> None:
    _, *fields = PROBES.columns
    with PROBES.writer(probes) as add:
        for number, probe in enumerate(probe_forms()):
            add((number, *(getattr(probe, field) for field in fields)))


def draw_shots(train: Path, test: Path, shots: Path) -> None:
    with SHOTS.writer(shots) as add:
        for shot in default_shots(footer_of(train)["rows"], footer_of(test)["rows"]):
            add((shot.harness, "train", shot.train_item, shot.shown_to))
