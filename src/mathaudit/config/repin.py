"""Move a source of a config to another revision, with its hashes and row counts."""

import copy
import shlex
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from ruamel.yaml.error import YAMLError

from mathaudit.bundle import CONFIGS, ROOT
from mathaudit.config.loading import (
    config_path,
    config_text,
    configs_in,
    load_settings,
    parse_config,
    read_config,
)
from mathaudit.config.pinned import mirrors_of
from mathaudit.config.robustness import ScoreTable
from mathaudit.config.settings import Settings
from mathaudit.config.shards import shards_of
from mathaudit.config.yaml_text import scalar, with_value
from mathaudit.errors import BadInput
from mathaudit.grading.labels import REVIEW_COLUMNS
from mathaudit.io.columns import as_names
from mathaudit.io.fetch import obtain
from mathaudit.io.files import draft_of, sha256_of
from mathaudit.io.pins import LOCAL, Pin, PlainName
from mathaudit.io.rows import count_rows, is_table
from mathaudit.io.scratch import scratch_folder
from mathaudit.io.shards import list_sha256
from mathaudit.leakage.benchmark import QUESTION_COLUMNS, SOLUTION_COLUMNS
from mathaudit.leakage.corpus import Columns, pieces_of
from mathaudit.robustness.dated_scores import read_scores
from mathaudit.robustness.models import model_rows
from mathaudit.text.phrases import counted

# Scores are read only beside a cutoff, which has no bearing on their count.
_ANY_CUTOFF = "1 January 2000"

DEFAULT_CONFIG = Path("config/config.yaml")


class Change(NamedTuple):
    """A value of the config, by the keys that lead to it, before and after."""

    keys: tuple[str, ...]
    old: object
    new: str | int


def editable_config(name: str | None) -> Path:
    """The user's config. An installed copy is never edited, since the next install would undo it."""
    path = config_path(name) if name else DEFAULT_CONFIG
    is_named = not name or path == Path(name)
    in_package = path.resolve().is_relative_to(Path(__file__).resolve().parents[1])
    if not path.is_file():
        if nearby := configs_in(Path()):
            raise BadInput(f"Name the config to update, as in --configfile {shlex.quote(str(nearby[0]))}")
        cause = f"{path}: no such config file here"
    elif in_package or not (is_named or Path.cwd().is_relative_to(ROOT)):
        cause = f"{name or path}: is the installed package's config, which is never edited"
    else:
        return path
    base = next((name for name, bundled in CONFIGS.items() if path.resolve() == bundled), "gsm8k")
    raise BadInput(
        f"{cause}. Name yours with --configfile. To move a bundled pin, write `extends: {base}` in "
        "audit.yaml, and give `--configfile audit.yaml` to this command and to `mathaudit run`."
    )


def pin_source(
    path: Path, source: str, revision: str | None, tell: Callable[[str], object] = lambda _: None
) -> list[Change]:
    """Fetch every file of `source` at `revision` or its own, then update the config. Returns what changed."""
    text = config_text(path)
    config = parse_config(text, path)
    settings = _settings_for(config, path, source, revision)
    present = settings.sources[source]
    revision = revision or present.revision
    if present.url and "{revision}" not in present.url:
        tell(f"warning: the url of {source} has no {{revision}}, so every revision is the same download")
    values: dict[tuple[str, ...], str | int] = {("sources", source, "revision"): revision}
    for file in present.files:
        pin = present.pin(source, file).model_copy(update={"revision": revision})
        values |= {
            ("sources", source, "files", file, key): new
            for key, new in _hash_and_rows(pin, settings, tell).items()
        }
    base = _base_of(config)
    changes, edits = [], []
    for keys, new in values.items():
        unstated = LOCAL if present.folder and keys[-1] == "revision" else None
        change = Change(keys, _value_at(config, keys, _value_at(base, keys, unstated)), new)
        changes += [change] * (change.old != new)
        # Inherited values are spelled out too, so that the pin outlives a change of the base.
        edits += [change] * (_value_at(config, keys, None if base else unstated) != new)
    if changes:
        if not config.keys() & {"sources", "extends"}:
            edits.insert(0, Change(("extends",), None, "gsm8k"))  # With `sources` it would stand alone.
            changes.insert(0, edits[0])
        _save(path, text, _edited(text, config, edits, path))
    return changes


def _settings_for(config: dict[str, Any], path: Path, source: str, revision: str | None) -> Settings:
    """Load the config without the values about to be replaced, which may be missing or malformed."""
    try:
        TypeAdapter(PlainName).validate_python(LOCAL if revision is None else revision)
    except ValidationError as error:
        raise BadInput(f"The revision {error.errors()[0]['msg'].removeprefix('Value error, ')}") from None
    config = copy.deepcopy(config)
    if isinstance(own := _value_at(config, ("sources", source)), dict):
        if revision and own.keys() & {"revision", "url", "hub"}:
            own["revision"] = revision
        for file in own["files"].values() if isinstance(own.get("files"), dict) else ():
            if isinstance(file, dict):
                file |= dict.fromkeys(file.keys() & {"sha256", "rows"})
    settings = load_settings(config, [path.resolve()])
    if source not in settings.sources:
        raise BadInput(f"{path}: has no source {source!r}. Its sources are {', '.join(settings.sources)}.")
    return settings


def _base_of(config: dict[str, Any]) -> dict[str, Any]:
    base = config.get("extends", None if "sources" in config else "gsm8k")
    return read_config(CONFIGS[base]) if base else {}


def _hash_and_rows(pin: Pin, settings: Settings, tell: Callable[[str], object]) -> dict[str, str | int]:
    reference = f"{pin.source}/{pin.file}"
    if pin.folder and pin.is_sharded:
        shards = shards_of(pin.folder / pin.path)
        tell(f"{reference}: {counted(len(shards), 'shard')} in {pin.folder / pin.path}")
        return {"sha256": list_sha256(shards)}
    with scratch_folder() as scratch:
        file = Path(scratch, Path(pin.path).name)
        origin = obtain(pin, file, mirrors_of(settings))
        tell(f"{reference}: read from {origin}")
        facts: dict[str, str | int] = {"sha256": sha256_of(file)}
        try:
            if is_table(file):
                facts["rows"] = rows_of(file, reference, settings)
        except BadInput as error:
            message = str(error).replace(str(file), origin)
            if reference in settings.files():
                raise BadInput(message) from None
            tell(f"warning: rows not counted: {message}")
        return facts


def rows_of(file: Path, reference: str, settings: Settings) -> int:
    """Count a file's rows as the build will, by its strictest use. Raises BadInput where it would stop."""
    if columns := _problem_columns(reference, settings):
        return count_rows(file, optional=columns)
    if leakage := settings.leakage:
        for probe in (leakage.probes or {}).values():
            if probe.file == reference:
                return count_rows(file, optional=Columns(tuple(probe.columns)).texts)
        for corpus in leakage.corpora.values():
            if corpus.file == reference:  # A malformed row counts, as unread.
                return 1 + max(piece.place.row for piece in pieces_of(file, Columns(tuple(corpus.columns))))
    if robustness := settings.robustness:
        for comparison in robustness.gap.comparisons.values() if robustness.gap else ():
            if reference in (comparison.differences, comparison.loglikelihood):  # The header is optional.
                column = "gap" if reference == comparison.differences else "loglikelihood"
                return sum(1 for _ in model_rows(file, column))
        for table in robustness.cutoff.scores.values() if robustness.cutoff else ():
            if table.file == reference:
                return _scores_in(file, table)
    return count_rows(file)


def _problem_columns(reference: str, settings: Settings) -> list[str]:
    """If the file holds problems or labels, the columns that tell its header from a title."""
    keys, leakage = settings.keys, settings.leakage
    if keys and keys.labels and keys.labels.file == reference:
        columns = keys.labels.columns
        return [*as_names(columns.question), columns.answer, columns.label, *REVIEW_COLUMNS]
    if keys and reference in keys.splits.values():
        return [*as_names(keys.columns.question or "question"), keys.columns.answer]
    named: list[str | None] = []
    if leakage and reference in leakage.splits.values():
        named += [*as_names(leakage.columns.question), leakage.columns.answer]
    if twin := settings.robustness and settings.robustness.twin:
        for problems in (twin.original, *twin.sets.values()):
            named += [*problems.question, problems.answer] if problems.file == reference else []
    return [*filter(None, named), *QUESTION_COLUMNS, *SOLUTION_COLUMNS] if named else []


def _scores_in(file: Path, table: ScoreTable) -> int:
    columns = table.columns.model_dump()
    return len(read_scores(file, columns, {}, _ANY_CUTOFF, table.date_order, dated=not table.verbatim).scores)


def _value_at(config: object, keys: tuple[str, ...], default: object = None) -> Any:
    for key in keys:
        if not isinstance(config, Mapping) or key not in config:
            return default
        config = config[key]
    return config


def _replaced_at(config: Any, keys: tuple[str, ...], value: object) -> Any:
    return {**config, keys[0]: _replaced_at(config.get(keys[0], {}), keys[1:], value)} if keys else value


def _edited(text: str, config: dict[str, Any], changes: list[Change], path: Path) -> str:
    """Make the changes in the text, and check by reading it back that nothing else changed."""
    try:
        for keys, _, new in changes:
            text, config = with_value(text, keys, new), _replaced_at(config, keys, new)
        if parse_config(text, path) == config:
            return text
    except (YAMLError, BadInput, ValueError):
        pass
    lines = "".join(f"\n  {'.'.join(keys)}: {scalar(new)}" for keys, _, new in changes)
    raise BadInput(
        f"{path}: cannot be edited without changing other values, as when an anchor shares them. "
        f"Set these yourself:{lines}"
    )


def _save(path: Path, old: str, new: str) -> None:
    if config_text(path) != old:
        raise BadInput(f"{path}: was changed while the files were fetched; run the command again")
    with draft_of(path.resolve()) as draft:
        draft.write_bytes(new.encode())
        shutil.copymode(path, draft)
