"""What an unfinished cleaning has decided, in SQLite. It keeps memory flat, and lets a run resume."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from mathaudit.errors import BadInput
from mathaudit.leakage.clean_copy import RangeSet
from mathaudit.leakage.cleaning.duplicates import Fingerprint

# Of the kept rows with one key, only the latest are compared, so that a template cannot take quadratic time.
MAX_RIVALS = 20

_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA cache_size = -32000;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS kept (doc INTEGER PRIMARY KEY, file, row, exact, question, solution);
CREATE TABLE IF NOT EXISTS keys (key, doc, PRIMARY KEY (key, doc)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS dropped (file, first, stop, line);
CREATE INDEX IF NOT EXISTS dropped_by_file ON dropped (file, first, stop);
COMMIT;
"""


class KeptRow(NamedTuple):
    doc: int
    file: int
    row: int
    exact: bytes
    question: str
    solution: str


class Journal:
    """Files are known by their position in the corpus. Nothing lasts until `commit`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        state = {name: json.loads(value) for name, value in database.execute("SELECT * FROM state")}
        self.recipe: dict[str, Any] | None = state.get("recipe")
        self.counts: Counter[str] = Counter(state.get("counts"))

    def begin(self, recipe: dict[str, Any]) -> None:
        self._database.execute("INSERT OR IGNORE INTO state VALUES ('recipe', ?)", [json.dumps(recipe)])
        self.commit()

    def commit(self) -> None:
        self._database.execute("REPLACE INTO state VALUES ('counts', ?)", [json.dumps(self.counts)])
        self._database.commit()

    def keep(self, doc: int, file: int, row: int, fingerprint: Fingerprint) -> None:
        exact, keys, question, solution, _ = fingerprint
        self._database.execute(
            "INSERT INTO kept VALUES (?, ?, ?, ?, ?, ?)", (doc, file, row, exact, question, solution)
        )
        self._database.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", [(key, doc) for key in keys])

    def rivals(self, keys: tuple[int, ...]) -> list[KeptRow]:
        """The kept rows that have one of these keys, in order."""
        latest = f"SELECT * FROM (SELECT doc FROM keys WHERE key = ? ORDER BY doc DESC LIMIT {MAX_RIVALS})"
        query = f"SELECT * FROM kept WHERE doc IN ({' UNION ALL '.join([latest] * len(keys))}) ORDER BY doc"
        return list(map(KeptRow._make, self._database.execute(query, keys)))

    def drop(self, file: int, extent: range, line: bytes) -> None:
        self._database.execute(
            "INSERT INTO dropped VALUES (?, ?, ?, ?)", (file, extent.start, extent.stop, line)
        )

    def extents(self, file: int) -> RangeSet:
        """The lines or rows that are dropped from a file."""
        extents = RangeSet()
        query = "SELECT first, stop FROM dropped WHERE file = ? ORDER BY first"
        for first, stop in self._database.execute(query, [file]):
            extents.add(range(first, stop))
        return extents

    def lines(self) -> Iterator[bytes]:
        return (line for (line,) in self._database.execute("SELECT line FROM dropped ORDER BY rowid"))


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """The journal is locked until the block or the process ends."""
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.executescript(_SCHEMA)
            yield Journal(database)
    except sqlite3.DatabaseError as error:
        is_locked = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        cause = "another cleaning is using it" if is_locked else error
        raise BadInput(f"{path}: cannot be used ({cause})") from None
