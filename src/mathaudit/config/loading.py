"""Find, read and check a config, with one message for whatever is wrong with it."""

import json
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args, get_origin

import yaml
from pydantic import BaseModel, ValidationError

from mathaudit.bundle import CONFIGS
from mathaudit.config.settings import Settings
from mathaudit.errors import BadInput
from mathaudit.io.formats import faults_of
from mathaudit.io.rows import is_table

MAX_BYTES = 1_000_000
MAX_DEPTH = 50
MAX_VALUES = 1_000_000


def config_path(name: str | None) -> Path:
    """A user's file, else a bundled config by its name. By default, the GSM8K audit."""
    if name is None:
        return CONFIGS["gsm8k"]
    with faults_of(Path(name)):
        if Path(name).is_file():
            return Path(name)
    if name in CONFIGS:
        return CONFIGS[name]
    if Path(name).is_dir():
        raise BadInput(f"{name}: is a folder, not a config file")
    known = [*map(str, configs_in(Path(name).parent)), *CONFIGS]
    if nearest := get_close_matches(name, known, n=1):
        raise BadInput(f"{name}: no such config file. The nearest is {nearest[0]}")
    raise BadInput(f"{name}: no such config file. `mathaudit init FILE` writes one.")


def configs_in(folder: Path) -> list[Path]:
    """Files that may be configs, to suggest in a message."""
    return sorted(folder.glob("*.yaml"))


def read_config(path: Path) -> dict[str, Any]:
    return parse_config(config_text(path), path)


def config_text(path: Path) -> str:
    """As it was saved, with any byte order mark and line ends."""
    if is_table(path) and path.suffix.lower() != ".json":
        raise BadInput(
            f"{path}: is data, not a config. To write one: mathaudit init {shlex.quote(str(path))}"
        )
    with faults_of(path), path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise BadInput(f"{path}: is over the limit of {MAX_BYTES:,} bytes for a config")
        return content.decode("utf-8")


def parse_config(text: str, path: Path) -> dict[str, Any]:
    try:
        config = _parsed(text.removeprefix("\N{BYTE ORDER MARK}"))
    except yaml.MarkedYAMLError as error:
        raise BadInput(_explain_yaml(error, path)) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise BadInput(f"{path}, line {line}: holds a control character; save it as UTF-8 text") from None
    except ValueError as error:
        raise BadInput(f"{path}: a value cannot be read ({error}); put it in quotes") from None
    if not isinstance(config, dict):
        cause = "is empty" if config is None else "is not a config, which has lines such as `name: mine`"
        raise BadInput(f"{path}: {cause}")
    return config


def _parsed(text: str) -> object:
    # Snakemake too tries JSON first, which allows tabs where YAML does not.
    with suppress(ValueError, RecursionError):
        json.loads(text)
        text = text.replace("\t", " ")
    _check_size(text)
    return yaml.load(text, _Loader)


def _check_size(text: str) -> None:
    """An alias counts as all that it stands for, since a few lines of them can stand for billions."""
    count = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
            sizes[event.anchor] = MAX_VALUES  # Until it is closed, an alias of it has no end.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = count - start
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > MAX_DEPTH or count > MAX_VALUES:
            limit = f"over the limit of {MAX_DEPTH} levels or {MAX_VALUES:,} values"
            raise yaml.MarkedYAMLError(problem=limit, problem_mark=event.start_mark)  # type: ignore[arg-type]


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, of which PyYAML would keep the last without a word."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key `{key.value}` is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return node


def _explain_yaml(error: yaml.MarkedYAMLError, path: Path) -> str:
    place = f"{path}, line {error.problem_mark.line + 1}" if error.problem_mark else path
    cause = error.problem or "is not YAML"
    if "'\\t'" in cause:
        return f"{place}: holds a tab, where YAML allows only spaces"
    if error.context and error.context_mark:
        cause += f" ({error.context}, from line {error.context_mark.line + 1})"
    return f"{place}: {cause}"


def load_settings(config: Mapping[str, Any], config_files: Sequence[Path] = ()) -> Settings:
    """A config with `sources` stands alone. One without amends the GSM8K audit, or the one it `extends`."""
    where = ", ".join(file.name for file in config_files) or "The config"
    config = _anchored(config, config_files[-1].parent if config_files else Path.cwd())
    if base := config.pop("extends", None if "sources" in config else "gsm8k"):
        if str(base) not in CONFIGS:
            raise BadInput(f"{where}: extends must be one of {', '.join(CONFIGS)}, not {base!r}")
        bundled = _anchored(yaml.safe_load(CONFIGS[base].read_bytes()), CONFIGS[base].parent)
        if base == "gsm8k" and _counts_on_livecodebench(config.get("robustness")):
            bundled["robustness"] |= yaml.safe_load(CONFIGS["livecodebench"].read_bytes())["robustness"]
        config = _merged(bundled, config)
    try:
        return Settings.model_validate(config)
    except ValidationError as error:
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise BadInput(f"{where}: {_explain(faults[0])}") from None


def _counts_on_livecodebench(robustness: object) -> bool:
    """Configs for release 0d3fcc3, whose GSM8K audit had that table, may amend it or keep only it."""
    match robustness:
        case {"cutoff": {"scores": {**scores}}}:
            return "LiveCodeBench" in scores
        case {"cutoff": {}}:
            return True
        case {"gap": None, "twin": None, **others}:
            return "variants" not in others
    return False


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
