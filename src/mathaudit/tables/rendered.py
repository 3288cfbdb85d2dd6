"""The tables that a build has rendered."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from mathaudit.store.schema import footer_of


class Rendered:
    def __init__(self, files: Iterable[Path]) -> None:
        self.files = {file.stem: file for file in files}

    def rows(self, name: str, *columns: str) -> list[dict[str, Any]]:
        if name not in self.files:
            return []
        return list(pq.ParquetFile(self.files[name]).read(list(columns) or None).to_pylist())

    def count(self, name: str) -> int:
        return int(footer_of(self.files[name])["rows"]) if name in self.files else 0
