"""What the lm-eval tasks in this folder call. Items' text goes through no template."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from datasets import Dataset

FOLDER = Path(__file__).resolve().parent


@cache
def _settings() -> Any:
    return json.loads((FOLDER / "export.json").read_bytes())


def load(items_file: str, **_: object) -> dict[str, Dataset]:
    lines = (FOLDER / items_file).read_bytes().splitlines()
    return {"test": Dataset.from_list([json.loads(line) for line in lines])}


def prompt(doc: dict[str, str]) -> str:
    before, after = _settings()["prompt"]
    return f"{before}{doc['question']}{after}"


def target(doc: dict[str, str]) -> str:
    return f"#### {doc['gold']}"


def verbatim(doc: dict[str, str], results: list[str]) -> dict[str, int]:
    return {"verbatim": int(" ".join(doc["rest"].split()) in " ".join(results[0].split()))}


def per_character(doc: dict[str, str], results: list[float]) -> dict[str, float]:
    return {"loglikelihood": results[0] / len(doc["text"])}
