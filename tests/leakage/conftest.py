import csv
import io
import json
import lzma

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

CODECS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}


@pytest.fixture(scope="session")
def test_split(checkout):
    return checkout / "config/sample/test.jsonl"


@pytest.fixture(scope="session")
def questions(test_split):
    return [json.loads(line)["question"] for line in test_split.read_text().splitlines()]


@pytest.fixture
def save(tmp_path):
    """Write rows in the format that a name's endings tell."""

    def write(name, rows):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".parquet":
            pq.write_table(pa.Table.from_pylist(rows), path, row_group_size=20)
            return path
        data = _spelled(path.suffixes[0], rows).encode()
        if path.suffix == ".xz":
            data = lzma.compress(data)
        with pa.output_stream(path, CODECS.get(path.suffix)) as file:
            file.write(data)
        return path

    return write


def _spelled(ending, rows):
    if ending == ".json":
        return json.dumps(rows, indent=1)
    if ending == ".jsonl":
        return "".join(json.dumps(row) + "\n" for row in rows)
    if ending == ".txt":
        return "".join(row["text"] + "\n" for row in rows)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter="," if ending == ".csv" else "\t")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
