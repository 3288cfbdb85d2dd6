"""`mathaudit.clean` and `mathaudit clean`."""

import hashlib
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from importlib import metadata
from pathlib import Path
from typing import Any

from tqdm import tqdm

from mathaudit.errors import BadInput
from mathaudit.io.columns import as_names
from mathaudit.io.files import AnyPath
from mathaudit.io.scratch import scratch_folder
from mathaudit.io.terminal import notify
from mathaudit.io.write import json_lines
from mathaudit.leakage.against import Against, ColumnNames, problems_in, sources_of
from mathaudit.leakage.benchmark import as_confidence, is_train, split_names
from mathaudit.leakage.cleaning.checks import NOTES, Checker
from mathaudit.leakage.cleaning.folder import Folder
from mathaudit.leakage.cleaning.journal import open_journal
from mathaudit.leakage.cleaning.results import SIMILARITY, Cleaning, Options, Reason
from mathaudit.leakage.cleaning.shards import Shard, shards_of
from mathaudit.leakage.cleaning.sorting import Sorter
from mathaudit.leakage.corpus import CorpusFile, corpus_files
from mathaudit.leakage.matcher.hits import THRESHOLD, Problem
from mathaudit.leakage.scan import Searcher
from mathaudit.text.phrases import counted


def clean(
    corpus: AnyPath | Sequence[AnyPath],
    output: AnyPath,
    against: Against | None = None,
    *,
    gold_column: str | None = None,
    leaks: bool = True,
    duplicates: bool = True,
    near_duplicates: bool = True,
    steps: bool = True,
    answers: bool = True,
    confidence: str = "likely",
    threshold: float = THRESHOLD,
    drop_train: bool = False,
    similarity: float = SIMILARITY,
    one_per_question: bool = False,
    text_column: str | Sequence[str] = (),
    solution_column: str | None = None,
    question_column: ColumnNames = None,
    answer_column: str | Mapping[str, str] | None = None,
    jobs: int | None = 1,
) -> Cleaning:
    """Write the rows that are fit to train on to the folder `output`, and the rest with their reasons.

    `against` is as in `scan`. Call it again to resume after an interruption. See docs/leakage.md.
    Raises BadInput for a file that cannot be used, or a folder that holds another cleaning.
    """
    options = Options(
        text_column=as_names(text_column),
        solution_column=solution_column,
        gold_column=gold_column,
        leaks=leaks,
        duplicates=duplicates,
        near_duplicates=near_duplicates,
        steps=steps,
        answers=answers,
        confidence=as_confidence(confidence),
        threshold=threshold,
        drop_train=drop_train,
        similarity=similarity,
        one_per_question=one_per_question,
    )
    files = corpus_files([corpus] if isinstance(corpus, str | os.PathLike) else corpus)
    problems = problems_in(sources_of(against), question_column, answer_column) if against and leaks else []
    return clean_files(files, problems, options, Path(output), jobs)


def clean_files(
    files: Sequence[CorpusFile], problems: Sequence[Problem], options: Options, output: Path, jobs: int | None
) -> Cleaning:
    options, folder = _settled(options, problems), Folder(output)
    files = _outside(files, output)
    shards = shards_of(files, options)
    recipe = _recipe(shards, problems, options)
    if cleaning := folder.finished(recipe):
        notify(f"{output} holds this cleaning already")
        return cleaning
    folder.work.mkdir(parents=True, exist_ok=True)
    with (
        open_journal(folder.work / "journal.sqlite") as journal,
        scratch_folder(folder.work) as scratch,
    ):
        folder.check_recipe(journal.recipe or recipe, recipe)
        journal.begin(recipe)
        if done := journal.counts["rows"]:
            notify(f"resuming after {counted(done, 'row')}")
        searcher = None
        if options.leaks:
            searcher = Searcher(problems, options.threshold, False, None, Path(scratch, "index"))
        with tqdm(initial=done, unit=" rows", unit_scale=True, leave=False, delay=1, disable=None) as bar:
            Sorter(shards, options, journal).sort(
                Checker(options, searcher, split_names(problems)), jobs, bar.update
            )
        cleaning = _cleaning(output, shards, len(files) - len(shards), problems, options, journal.counts)
        folder.write(shards, journal, cleaning, recipe)
    folder.tidy()
    return cleaning


def _settled(options: Options, problems: Sequence[Problem]) -> Options:
    """A check is off if it lacks what it needs. As in `scan`, a train split on its own is dropped."""
    only_train = bool(problems) and all(is_train(name.split) for name in split_names(problems).values())
    return replace(
        options,
        leaks=options.leaks and bool(problems),
        answers=options.answers and bool(options.gold_column),
        near_duplicates=options.near_duplicates and options.duplicates,
        drop_train=options.drop_train or only_train,
    )


def _outside(files: Sequence[CorpusFile], output: Path) -> list[CorpusFile]:
    """A folder or a glob may reach the output of an earlier run, which is no part of the corpus."""
    folder = output.resolve()
    inside = {file for file in files if file.path.resolve().is_relative_to(folder)}
    if inside and (len(inside) == len(files) or any(file.is_named for file in inside)):
        raise BadInput(f"{output}: holds the corpus; give --output a new or empty folder")
    return [file for file in files if file not in inside]


def _recipe(shards: Sequence[Shard], problems: Sequence[Problem], options: Options) -> dict[str, Any]:
    """All that the output depends on, as JSON would give it back."""
    return {
        "the version of mathaudit": metadata.version("mathaudit"),
        "the benchmarks": hashlib.sha256(json_lines(problems)).hexdigest(),
        **{f"the option {name}": value for name, value in _listed(options).items()},
        **{f"the file {shard.name}": shard.sha256 for shard in shards},
        "the order of the files": hashlib.sha256(json_lines([one.name for one in shards])).hexdigest(),
    }


def _listed(options: Options) -> dict[str, Any]:
    return asdict(options) | {"text_column": list(options.text_column), "confidence": str(options.confidence)}


def _cleaning(
    output: Path,
    shards: Sequence[Shard],
    passed_over: int,
    problems: Sequence[Problem],
    options: Options,
    counts: Counter[str],
) -> Cleaning:
    is_checked = {
        Reason.UNREAD: counts["dropped:unread"],
        Reason.LEAK: options.leaks,
        Reason.WRONG_STEP: options.steps,
        Reason.WRONG_ANSWER: options.answers,
        Reason.MISSING_ANSWER: options.answers,
        Reason.DUPLICATE: options.duplicates,
        Reason.NEAR_DUPLICATE: options.near_duplicates,
    }
    dropped = {reason.value: counts[f"dropped:{reason}"] for reason in Reason if is_checked[reason]}
    files = [
        {"file": one.name, "sha256": one.sha256, "rows": counts[f"rows:{at}"], "kept": counts[f"kept:{at}"]}
        for at, one in enumerate(shards)
    ]
    sizes = Counter(problem.split for problem in problems)
    columns = {name.removeprefix("column:") for name in counts if name.startswith("column:")}
    return Cleaning(
        folder=output,
        rows=counts["rows"],
        kept=counts["rows"] - sum(dropped.values()),
        dropped=dropped,
        notes={note: rows for note in NOTES if (rows := counts[f"note:{note}"])},
        files=files,
        passed_over=passed_over,
        benchmarks=[
            name._asdict() | {"items": sizes[label], "rows": counts[f"leak:{name}"]}
            for label, name in split_names(problems).items()
        ],
        solution_columns=sorted(columns - {""}),
        options=_listed(options),
        version=metadata.version("mathaudit"),
    )
