import json

import pytest


@pytest.fixture(scope="session")
def real_keys(mirrored):
    """The text after `####` in every GSM8K key, by split."""
    return {
        split: [
            json.loads(line)["answer"].rpartition("####")[2].strip()
            for line in mirrored("gsm8k", f"{split}.jsonl").read_bytes().splitlines()
        ]
        for split in ("test", "train")
    }
