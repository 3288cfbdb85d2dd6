"""Join labels such as GSM8K-Platinum's to the items, on question text."""

from pathlib import Path
from tempfile import TemporaryDirectory

from mathaudit.errors import CheckFailed
from mathaudit.io.rows import read_rows
from mathaudit.io.store import Schema, connect, stream
from mathaudit.keys.check import marked_answer
from mathaudit.keys.schemas import LABELS

_FAULTS = Path(__file__).with_name("label_faults.sql")
_JOIN = Path(__file__).with_name("label_join.sql")
_LABEL_ROWS = Schema(
    1,
    {
        "label_row": "int64",
        "place": "string",
        "question": "string",
        "label": "string",
        "label_answer": "string",
    },
)
_FAULTS_SHOWN = 5


def write_labels(raw: Path, items: Path, labels: Path, columns: dict[str, str]) -> None:
    with TemporaryDirectory() as scratch:
        label_rows = Path(scratch, "label_rows.parquet")
        _copy_rows(raw, label_rows, **columns)
        with connect({"items": items, "label_rows": label_rows}) as database:
            if faults := database.sql(_FAULTS.read_text()).limit(_FAULTS_SHOWN).fetchall():
                lines = "".join(f"\n  {place} {fault}" for place, fault in faults)
                raise CheckFailed(f"The labels do not join the items one to one:{lines}")
            with LABELS.writer(labels) as add:
                for row in stream(database, _JOIN.read_text()):
                    add(row)


def _copy_rows(raw: Path, label_rows: Path, question: str, answer: str, label: str) -> None:
    with _LABEL_ROWS.writer(label_rows) as add:
        for row in read_rows(raw, [question, label], [answer]):
            key = row.text(answer)
            status = row.text(label).strip().lower()
            add((row.index, row.place, row.text(question), status, marked_answer(key) or key.strip() or None))
