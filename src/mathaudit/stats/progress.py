"""Progress on a terminal, once the work turns out to be long."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def with_progress(items: Iterable[T], unit: str) -> Iterable[T]:
    return tqdm(items, unit=f" {unit}", unit_scale=True, leave=False, delay=1, disable=None)
