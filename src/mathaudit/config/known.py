"""The benchmarks that the bundled configs pin: their questions' digests, and a way to their files."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from mathaudit.bundle import CONFIGS, ROOT
from mathaudit.config.loading import load_settings, read_config
from mathaudit.config.pinned import mirrors_of, pins_of
from mathaudit.config.questions import Digest, Questions
from mathaudit.config.settings import Keys, Settings
from mathaudit.errors import CheckFailed
from mathaudit.io.fetch import fetch
from mathaudit.io.files import sha256_of

DIGESTS = ROOT / "config" / "questions"
"""A file for each benchmark, with a line for each test item. scripts/question_digests.py writes them."""
TITLES = {"gsm8k": "GSM8K", "math": "MATH-500"}
"""What the test split of each bundled config is called."""


@dataclass(frozen=True, eq=False)
class Known:
    name: str
    title: str
    settings: Settings
    digests: list[Digest]

    @property
    def keys(self) -> Keys:
        assert self.settings.keys
        return self.settings.keys

    def count_in(self, questions: Iterable[str]) -> int:
        """How many of this benchmark's questions are among these, bare or in a prompt."""
        own = Questions(self.digests)
        return len({item for text in questions for item in own.equal_to(text) or own.inside(text)})

    def source_of(self, reference: str) -> dict[str, Any]:
        """The entry of `sources` that pins one of its files."""
        name, file = reference.split("/")
        source = self.settings.sources[name].model_dump(mode="json", exclude_none=True)
        return {name: source | {"files": {file: source["files"][file]}}}

    def bring(self, reference: str, mirror: Path, download: bool) -> Path:
        """Put one of its files in `mirror`, from another or from its publisher. Raises CheckFailed."""
        pin, others = pins_of(self.settings)[reference], mirrors_of(self.settings)
        file = mirror / pin.location
        if not (file.is_file() and sha256_of(file) == pin.sha256):
            if not (download or any((other / pin.location).is_file() for other in others)):
                raise CheckFailed(f"No mirror has {reference}, and downloads are off")
            fetch(pin, file, others)
        return file


@cache
def known_benchmarks() -> list[Known]:
    return [
        Known(
            name,
            title,
            load_settings(read_config(CONFIGS[name])),
            list(map(Digest.parse, (DIGESTS / f"{name}.txt").read_text(encoding="ascii").splitlines())),
        )
        for name, title in TITLES.items()
    ]
