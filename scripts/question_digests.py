"""Write config/questions/, by which `mathaudit audit` knows a pinned benchmark. Run it after moving a pin."""

from pathlib import Path
from tempfile import TemporaryDirectory

from mathaudit.bundle import CONFIGS
from mathaudit.config.known import DIGESTS, TITLES
from mathaudit.config.loading import load_settings, read_config
from mathaudit.config.pinned import mirrors_of, pins_of
from mathaudit.config.questions import Digest
from mathaudit.io.fetch import fetch
from mathaudit.io.files import write_text
from mathaudit.keys.items import solution_rows


def digests_of(name: str) -> str:
    """A line for each test item of a bundled config."""
    settings = load_settings(read_config(CONFIGS[name]))
    assert settings.keys
    pin, columns = pins_of(settings)[settings.keys.splits["test"]], settings.keys.columns
    with TemporaryDirectory() as folder:
        fetch(pin, file := Path(folder, Path(pin.path).name), mirrors_of(settings))
        rows = solution_rows(file, columns.question, columns.answer)
        return "".join(f"{Digest.of(question)}\n" for _, question, _ in rows)


if __name__ == "__main__":
    for name in TITLES:
        write_text(DIGESTS / f"{name}.txt", digests_of(name))
