"""Complete a config's local logs with what their folders say, so that they are read as `grade` reads them."""

import os
from collections.abc import Hashable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from mathaudit.config.settings import Log, Settings
from mathaudit.errors import BadInput
from mathaudit.grading.logs import evalscope, lighteval, lm_eval, nemo_skills, opencompass, qwen_math, verl
from mathaudit.grading.logs.format import Format, Options, Part
from mathaudit.grading.logs.read import format_of
from mathaudit.io.formats import faults_of
from mathaudit.io.pins import Source, SourceFile

# How many folders above a log name its model or task. No others are kept, since they differ between machines.
_NAMING_FOLDERS = {
    lm_eval.FORMAT: 1,
    lighteval.FORMAT: 1,
    verl.FORMAT: 1,
    evalscope.FORMAT: 2,
    opencompass.FORMAT: 2,
    nemo_skills.FORMAT: 3,
    qwen_math.FORMAT: 3,
}


def with_local_logs(settings: Settings) -> Settings:
    """Join the entries that are parts of one run, and give each its side files and its `layout`."""
    if not settings.grading:
        return settings
    sources = dict(settings.sources)
    logs = {name: _laid_out(log, sources) for name, log in _joined(settings.grading.logs, sources).items()}
    grading = settings.grading.model_copy(update={"logs": logs})
    return settings.model_copy(update={"sources": sources, "grading": grading})


def _joined(logs: dict[str, Log], sources: dict[str, Source]) -> dict[str, Log]:
    """A run has the name of its first entry. Entries that hold the same part are separate runs."""
    runs: dict[Hashable, dict[str, Part | None]] = {}
    for name, log in logs.items():
        run, part = _run_of(log, sources) or (name, None)
        runs.setdefault(run, {})[name] = part
    joined = dict(logs)
    for parts in runs.values():
        if len(set(parts.values())) == len(parts) > 1:
            first, *others = parts
            entries = [logs[first], *map(joined.pop, others)]
            files = [file for entry in entries for file in entry.reply_files()]
            beside = list(dict.fromkeys(file for entry in entries for file in entry.beside))
            joined[first] = logs[first].model_copy(update={"file": files, "beside": beside})
    return joined


def _run_of(log: Log, sources: dict[str, Source]) -> tuple[Hashable, Part] | None:
    """What an entry shares with the other parts of its run, and which part it is."""
    if isinstance(log.file, str) and log.layout is None and (file := _local_file(log.file, sources)):
        with suppress(BadInput), faults_of(file):
            if (format := _format_of(file, log)) and (part := format.part(file)):
                reading = log.model_dump_json(exclude={"file", "beside"})
                # Subjects may be run apart, but passes that were run apart are not samples of one run.
                whose = (log.model or file.parent) if part.name else file.parent
                return (reading, format.name, part.benchmark, whose), part._replace(date="")
    return None


def _laid_out(log: Log, sources: dict[str, Source]) -> Log:
    """Side files that the config does not name are added to `sources`."""
    if log.layout is not None:
        return log
    named = [*log.reply_files(), *log.beside]
    files = {reference: file for reference in named if (file := _local_file(reference, sources))}
    roots = []
    for reference in filter(files.__contains__, log.reply_files()):
        file = files[reference]
        # What is wrong with a file is said by the job that reads it.
        with suppress(BadInput), faults_of(file):
            if (format := _format_of(file, log)) and format in _NAMING_FOLDERS:
                roots.append(_root_of(file, format))
                read = format.log_of(file)
                for side in map(_real, [read, *format.beside(read)]):
                    if side not in files.values():
                        files[_declared(side, reference, sources)] = side
    if not roots:
        return log.model_copy(update={"layout": {}})
    root = os.path.commonpath([*roots, *(file.parent for file in files.values())])
    layout = {reference: file.relative_to(root).as_posix() for reference, file in files.items()}
    beside = [*log.beside, *(reference for reference in files if reference not in named)]
    return log.model_copy(update={"beside": beside, "layout": layout})


def _format_of(file: Path, log: Log) -> Format | None:
    if file.suffix.lower() == ".parquet":  # To read its columns would load Arrow.
        return lighteval.FORMAT if file.name.startswith("details_") else None
    return format_of(file, Options(log.columns.gold or "gold", log.columns.response or "response"))


def _root_of(file: Path, format: Format) -> Path:
    """The folder above those that name the log."""
    if format is lighteval.FORMAT and (details := [f for f in file.parents[1:] if f.name == "details"]):
        return details[0].parent
    return file.parents[: _NAMING_FOLDERS[format] + 1][-1]


def _declared(side: Path, log: str, sources: dict[str, Source]) -> str:
    """The reference of a side file. It joins its log's source, unless a file there has its name."""
    name = log.partition("/")[0]
    source = sources[name]
    for key in source.files:
        if _local_file(f"{name}/{key}", sources) == side:
            return f"{name}/{key}"
    # Named after the log, so that other logs may come and go.
    key = _unused(f"{log.partition('/')[2]}-beside", source.files)
    if any(Path(file.path).name == side.name for file in source.files.values()):
        name, source = _unused(f"{name}-{key}", sources), source.model_copy(update={"files": {}})
    sources[name] = source.model_copy(update={"files": {**source.files, key: SourceFile(path=str(side))}})
    return f"{name}/{key}"


def _unused(name: str, taken: Iterable[str]) -> str:
    return next(new for n in count(1) if (new := name if n == 1 else f"{name}-{n}") not in taken)


def _local_file(reference: str, sources: dict[str, Source]) -> Path | None:
    name, key = reference.split("/")
    source = sources[name]
    file = source.folder and source.folder / source.files[key].path
    return _real(file) if file and file.is_file() else None


def _real(file: Path) -> Path:
    """A link to a file keeps its own name and neighbours, as in the Hugging Face cache."""
    return file.parent.resolve() / file.name
