"""A Hub with one dataset, as pages for a loopback server."""

import hashlib
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq

REVISION = "1234567890" * 3 + "abcdefabcd"
ROWS = [{"question": "Zoë has 2 and 2.", "answer": "2 + 2 = 4\n#### 4", "code": "007"}]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS).encode()
CARD = {"configs": [{"config_name": "main", "data_files": [{"split": "test", "path": "main/test-*"}]}]}


def hub_page(path):
    parquet = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(ROWS), parquet)
    files = {
        "README.md": f"---\n{json.dumps(CARD)}\n---\n".encode(),
        "main/test-0.parquet": parquet.getvalue(),
    }
    entries = [{"type": "file", "path": name, "size": len(body), "oid": name} for name, body in files.items()]
    path = path.partition("?")[0]
    api = "/api/datasets/some/set"
    pages = {
        f"{api}/revision/{REVISION}": {"id": "some/set", "sha": REVISION, "cardData": CARD},
        f"{api}/tree/{REVISION}": [entries[0], {"type": "directory", "path": "main", "oid": "main"}],
        f"{api}/tree/{REVISION}/main": entries[1:],
        f"{api}/paths-info/{REVISION}": entries[1:],
    }
    if path in pages:
        return 200, json.dumps(pages[path]).encode()
    if body := files.get(path.removeprefix(f"/datasets/some/set/resolve/{REVISION}/")):
        return 200, body, {"ETag": hashlib.sha256(body).hexdigest(), "X-Repo-Commit": REVISION}
    return 404, b"{}", {"X-Error-Code": "EntryNotFound" if REVISION in path else "RevisionNotFound"}
