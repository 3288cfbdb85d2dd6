"""Which items belong to a shard."""

from pathlib import Path

from mathaudit.store.schema import footer_of


def shard_bounds(items: Path, shard: int, shards: int) -> dict[str, int]:
    """The shard's run of items, as the SQL parameters `first` and `stop`."""
    count = footer_of(items)["rows"]
    return {"first": count * shard // shards, "stop": count * (shard + 1) // shards}
