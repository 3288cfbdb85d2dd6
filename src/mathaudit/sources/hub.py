"""Rows from the Hugging Face Hub, kept as JSON lines so that a pin outlives a change of Parquet writer."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from mathaudit.sources.download import probe
from mathaudit.sources.pins import Pin


def export_rows(pin: Pin, target: Path) -> None:
    """Raises ConnectionError, with the cause, if the Hub does not give the rows."""
    # `datasets` takes minutes to give up on a Hub that it cannot reach.
    probe(os.environ.get("HF_ENDPOINT", "https://huggingface.co"))
    import datasets

    # An empty cache, since `datasets` answers from a stale one when a request fails.
    with TemporaryDirectory() as cache:
        try:
            rows = datasets.load_dataset(
                pin.hub, pin.config, split=pin.split, revision=pin.revision, cache_dir=cache
            )
        except Exception as error:  # Its faults have no common class.
            raise ConnectionError(str(error).strip().partition("\n")[0]) from None
        with target.open("w", encoding="utf-8", newline="") as file:
            file.writelines(json.dumps(row, ensure_ascii=False, default=str) + "\n" for row in rows)
