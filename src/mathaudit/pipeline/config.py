"""From the config that Snakemake was given to checked settings."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args, get_origin

import yaml
from pydantic import BaseModel, ValidationError

from mathaudit.bundle import CONFIGS
from mathaudit.errors import BadInput
from mathaudit.pipeline.settings import Settings


def load_settings(config: Mapping[str, Any], config_files: Sequence[Path] = ()) -> Settings:
    """A config with `sources` stands alone. One without amends the GSM8K audit, or the one it `extends`."""
    where = ", ".join(file.name for file in config_files) or "The config"
    config = _anchored(config, config_files[-1].parent if config_files else Path.cwd())
    if base := config.pop("extends", None if "sources" in config else "gsm8k"):
        if str(base) not in CONFIGS:
            raise BadInput(f"{where}: extends must be {' or '.join(CONFIGS)}, not {base!r}")
        bundled = _anchored(yaml.safe_load(CONFIGS[base].read_bytes()), CONFIGS[base].parent)
        config = _merged(bundled, config)
    try:
        return Settings.model_validate(config)
    except ValidationError as error:
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise BadInput(f"{where}: {_explain(faults[0])}") from None


def _anchored(config: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Local sources are found from the folder of the file that names them."""
    sources = config.get("sources")
    anchors = {
        name: {"folder": str(folder / Path(source["folder"]).expanduser())}
        for name, source in (sources.items() if isinstance(sources, Mapping) else ())
        if isinstance(source, Mapping) and isinstance(source.get("folder"), str)
    }
    return _merged(config, {"sources": anchors} if anchors else {})


def _merged(base: Mapping[str, Any], overlay: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in overlay.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merged(base[key], value) if nested else value
    return merged


def _explain(fault: Mapping[str, Any]) -> str:
    path = fault["loc"]
    key = ".".join(map(str, path))
    if fault["type"] == "extra_forbidden":
        valid = _keys_under(path[:-1])
        nearest = get_close_matches(str(path[-1]), valid, n=1, cutoff=0)[0]
        return f"unknown key `{key}`. The nearest valid key is `{nearest}` (of {', '.join(valid)})."
    if fault["type"] == "missing":
        return f"the key `{key}` is missing."
    if path[:2] == ("keys", "shards"):
        return "`keys.shards`: must be a count from 1 to 10,000, or one for each split."
    message = fault["msg"].removeprefix("Value error, ")
    return f"`{key}`: {message}" if key else str(message)


def _keys_under(path: Sequence[str | int]) -> list[str]:
    kind: Any = Settings
    for step in path:
        kind = get_args(kind)[-1] if get_origin(kind) in (dict, list) else kind.model_fields[step].annotation
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
    assert issubclass(kind, BaseModel)
    return [*kind.model_fields, *([] if path else ["extends"])]
