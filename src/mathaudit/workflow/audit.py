"""`mathaudit audit`: from logs and datasets to a config and a report for each benchmark."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from mathaudit.bundle import require_workflow
from mathaudit.config.drafting import Choices, Draft, drafted, unused
from mathaudit.config.grouping import Benchmark, benchmarks_of
from mathaudit.config.loading import config_text, load_settings, parse_config
from mathaudit.config.merging import merged
from mathaudit.config.settings import Settings
from mathaudit.config.starter import name_from
from mathaudit.config.survey import LAST_DRAFT, OWN_FILES, Survey, corpora_in, survey
from mathaudit.errors import AuditError, BadInput, CheckFailed
from mathaudit.grading.logs.tables import UNNAMED_TASK
from mathaudit.grading.rules import OURS, RULE_NAMES, full_name
from mathaudit.io.columns import Names
from mathaudit.io.escape import terminal_text
from mathaudit.io.files import AnyPath, write_text
from mathaudit.io.signals import passed_on
from mathaudit.provenance.layout import FINDINGS, REPORT_PAGE
from mathaudit.report.page import write_index
from mathaudit.text.phrases import counted

INDEX = "results/index.html"


class Audit(NamedTuple):
    """One benchmark's audit. After a dry run it has no findings, and its report may not exist."""

    name: str
    title: str
    config: Path
    report: Path
    findings: dict[str, str]
    """The answer to each question that was checked."""
    unchecked: list[str]
    """What could not be checked, and how to enable it."""
    summary: str
    """The findings as the command prints them."""
    levels: dict[str, str]
    """Each question's level of concern: `none found`, `small`, `serious` or `not checked`."""


class Audits(list[Audit]):
    """An audit for each benchmark."""

    index_page: Path | None
    """The page that links their reports, if there are several."""
    left_out: list[str]
    """Each file that was not used, and why."""


def audit(
    paths: AnyPath | Sequence[AnyPath],
    directory: AnyPath = "audit",
    *,
    corpus: AnyPath | Sequence[AnyPath] = (),
    against: AnyPath | None = None,
    rules: Sequence[str] = (),
    question_column: Names = None,
    answer_column: str | None = None,
    gold_column: str | None = None,
    response_column: str | None = None,
    verifier_column: str | None = None,
    verdict_column: str | None = None,
    id_column: str | None = None,
    model_column: str | None = None,
    reasoning_end: str | None = None,
    require_reasoning_end: bool = False,
    cores: int | None = None,
    download: bool = True,
    dry_run: bool = False,
    tell: Callable[[str], object] = lambda line: None,
) -> Audits:
    """Audit logs, datasets or folders of them: write a config for each benchmark, and build its report.

    Configs go in `directory`, and results under its `results/`. A second call does only the new work, and
    keeps edits to the configs. `corpus` is training text to scan, and `against` the logs' benchmark.
    `tell` is given each line of progress. With `dry_run`, the configs are written and nothing is built.
    """
    if not dry_run:
        require_workflow()
    directory, benchmark_file = Path(directory), Path(against) if against else None
    if directory.exists() and not directory.is_dir():
        raise BadInput(f"{directory}: is a file, not a folder")
    roles = {"gold": gold_column, "response": response_column, "verifier": verifier_column}
    columns = _given(**roles, verdict=verdict_column, id=id_column, model=model_column)
    reading = _given(
        columns=columns, reasoning_end=reasoning_end, require_reasoning_end=require_reasoning_end
    )
    choices = Choices(reading, _rules(rules), corpora_in(_as_paths(corpus), directory), download)
    found = survey(_as_paths(paths), choices.corpora, benchmark_file, columns, question_column, answer_column)
    for line in found.lines():
        tell(terminal_text(line))
    audits = Audits(_configured(found, directory, choices, tell))
    audits.left_out, audits.index_page = found.left_out, None
    if not dry_run:
        _build_all(audits, directory, cores, tell)
    return audits


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}


def _as_paths(given: AnyPath | Sequence[AnyPath]) -> list[Path]:
    return [Path(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def _rules(rules: Sequence[str]) -> list[str]:
    names = (name for rule in rules for name in (RULE_NAMES if rule == "all" else [full_name(rule)]))
    return [name for name in dict.fromkeys(names) if name != OURS]


def _configured(
    found: Survey, directory: Path, choices: Choices, tell: Callable[[str], object]
) -> Iterator[Audit]:
    earlier = _earlier_files(directory)
    places = {file: place for place, file in enumerate(earlier)}
    # The logs of the last audit keep their names and numbers, so that they need not be graded again.
    logs = sorted(
        found.logs, key=lambda log: (places.get(log.files[0].resolve(), len(places)), -len(log.items))
    )
    benchmarks = benchmarks_of(logs, found.datasets)
    if found.against and found.logs and not benchmarks[0].members:
        raise BadInput(f"{found.against}: has none of the logs' items, by question or by number and answer")
    titles = _titles(benchmarks)
    for benchmark, name in _names(titles, earlier, directory).items():
        draft = drafted(benchmark, name, titles[benchmark], directory, choices)
        config, settings, done = _saved(draft)
        sizes = counted(len(benchmark.items), "item")
        sizes += f", {counted(len(benchmark.members), 'log')}" if benchmark.members else ""
        tell(terminal_text(f"{draft.title}: {sizes}. {' '.join([*draft.notes, done])}"))
        report = (directory / "results" / settings.name / REPORT_PAGE).resolve()
        unchecked = [check for check in draft.unchecked if not _was_added(check, settings)]
        yield Audit(settings.name, settings.title or draft.title, config, report, {}, unchecked, "", {})


def _was_added(check: str, settings: Settings) -> bool:
    """Whether the user has given the config a part that the draft lacks."""
    rules = settings.grading and settings.grading.rules
    parts = {"grading": settings.grading, "leakage": settings.leakage, "other graders": rules}
    return any(check.startswith(start) and part for start, part in parts.items())


def _earlier_files(directory: Path) -> dict[Path, str]:
    """The logs and datasets of the audits in `directory`, each with its audit's name."""
    files = {}
    for draft in sorted((directory / OWN_FILES).glob(f"*/{LAST_DRAFT}")):
        config = parse_config(config_text(draft), draft)
        logs = [log["file"] for log in config.get("grading", {}).get("logs", {}).values()]
        for reference in [*logs, *config["keys"]["splits"].values()]:
            name, file = (reference if isinstance(reference, str) else reference[0]).split("/")
            if "folder" in (source := config["sources"][name]):
                path = directory / source["folder"] / source["files"][file]["path"]
                files[path.resolve()] = config["name"]
    return files


def _titles(benchmarks: list[Benchmark]) -> dict[Benchmark, str]:
    """Benchmarks of one title are told apart by their first files' folders, or else by those files."""
    titles = {benchmark: _title(benchmark) for benchmark in benchmarks}
    for title in set(titles.values()):
        same = {one: one.files[0].absolute() for one in benchmarks if titles[one] == title}
        by_folder = len({file.parent.name for file in same.values()}) == len(same)
        for benchmark, file in same.items() if len(same) > 1 else ():
            titles[benchmark] = f"{title} ({file.parent.name if by_folder else file.name})"
    return titles


def _title(benchmark: Benchmark) -> str:
    if benchmark.known:
        return benchmark.known.title
    tasks = [member.log.task for member in benchmark.members if member.log.task != UNNAMED_TASK]
    return next(
        iter(tasks), benchmark.dataset.file.name.partition(".")[0] if benchmark.dataset else "replies"
    )


def _names(titles: dict[Benchmark, str], earlier: dict[Path, str], directory: Path) -> dict[Benchmark, str]:
    """A benchmark keeps the name that it had. A new one takes none whose config is the user's own."""
    names: dict[Benchmark, str] = {}
    for benchmark in titles:
        kept = (earlier.get(file.resolve()) for file in benchmark.files)
        names[benchmark] = next((name for name in kept if name and name not in names.values()), "")
    others = [*directory.glob("*.yaml"), *directory.glob("results/*")]
    foreign = [path.stem for path in others if not (directory / OWN_FILES / path.stem / LAST_DRAFT).exists()]
    for benchmark, title in titles.items():
        wanted = benchmark.known.name if benchmark.known else name_from(title) or "benchmark"
        names[benchmark] = names[benchmark] or unused(wanted, [*names.values(), *foreign])
    return names


def _saved(draft: Draft) -> tuple[Path, Settings, str]:
    """Write the config, or bring it up to date. Returns it, its settings, and a sentence on what was done."""
    path, last = draft.directory / f"{draft.name}.yaml", draft.directory / OWN_FILES / draft.name / LAST_DRAFT
    text = new = draft.text()
    done = f"Wrote {path}."
    if path.exists() and last.exists():
        text = merged(config_text(last), new, present := config_text(path), path)
        done = f"{path} is up to date." if text == present else f"Updated {path}."
    settings = load_settings(parse_config(text, path), [path.resolve()])
    if not path.exists() or text != config_text(path):
        write_text(path.resolve(), text)
    write_text(last, new)
    return path, settings, done


def _build_all(audits: Audits, directory: Path, cores: int | None, tell: Callable[[str], object]) -> None:
    """One audit that fails does not stop the others."""
    errors: list[AuditError] = []
    for at, one in enumerate(audits):
        tell(terminal_text(f"Building the audit of {one.title}"))
        try:
            summary = _build(one.config, directory, cores, tell)
        except AuditError as error:
            errors.append(error)
            continue
        written = json.loads(one.report.with_name(FINDINGS).read_bytes())
        findings = {said["question"]: said["finding"] for said in written["findings"]}
        levels = {said["question"]: said["level"] for said in written["concerns"]}
        audits[at] = one._replace(findings=findings, levels=levels, summary=summary)
    built = [one for one in audits if one.summary]
    if built and (len(audits) > 1 or (directory / INDEX).exists()):
        audits.index_page = (directory / INDEX).resolve()
        links = [{**one._asdict(), "link": f"{one.name}/{REPORT_PAGE}"} for one in built]
        write_index(audits.index_page, links)
    if errors:
        others = [f"The other audits were built: {audits.index_page}"] if built else []
        raise type(max(errors, key=lambda error: error.exit_status))("\n".join([*map(str, errors), *others]))


def _build(config: Path, directory: Path, cores: int | None, tell: Callable[[str], object]) -> str:
    """Run the workflow, and return its summary. Snakemake takes a process for itself."""
    command = [sys.executable, "-P", "-m", "mathaudit", "run", f"--configfile={config.absolute()}"]
    command += [f"--directory={directory.absolute()}", *([f"--cores={cores}"] if cores else [])]
    environment, said = os.environ | {"PYTHONIOENCODING": "utf-8:replace"}, []
    with TemporaryFile() as summary, passed_on():
        with subprocess.Popen(command, stdout=summary, stderr=subprocess.PIPE, env=environment) as build:
            assert build.stderr
            for line in build.stderr:
                said.append(line.decode(errors="replace").rstrip())
                # Each job that reads a log gives its warnings again.
                if "The build stopped." not in said and said[-1] and said[-1] not in said[:-1]:
                    tell(f"  {said[-1]}")
        if build.returncode:
            cause = "\n".join(said).rpartition("The build stopped.\n")[2].strip()[-2000:]
            raise (BadInput if build.returncode == BadInput.exit_status else CheckFailed)(
                f"The build of {config} stopped.\n{cause}"
            )
        summary.seek(0)
        return summary.read().decode().strip()
