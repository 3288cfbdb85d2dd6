"""Store graded replies as Parquet, and make the tables and the summary of `mathaudit grade`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.grading.labels import digest_of, read_labels
from mathaudit.grading.logs.fields import shown
from mathaudit.grading.regrade import Graded, family_of
from mathaudit.grading.relabelling import read_originals, write_relabelled
from mathaudit.grading.rules import OURS
from mathaudit.grading.schemas import GRADES, REPLIES
from mathaudit.io.rendering import render_table
from mathaudit.io.store import connect, footer_of
from mathaudit.io.tables import table_named
from mathaudit.io.terminal import grid

_TABLES = sorted(file.stem for file in Path(__file__).with_name("tables").glob("*.sql"))
_REPEATS = Path(__file__).with_name("repeats.sql")
_CHANGED = Path(__file__).with_name("changed.sql")
_CLASHES = Path(__file__).with_name("clashes.sql")

EXAMPLES = 12
_SHOWN = (
    *("recorded_scores", "accuracy", "grader_outcomes", "rank_changes", "flip_causes", "flip_examples"),
    *("labelled_scores", "flawed_successes", "pass_at_k", "chosen_samples"),
)
_LABELLED_SET_ADVICE = (
    ": they must hold half of its questions. A log with no questions needs --originals, "
    "with the same gold for each item number"
)

Rows = list[dict[str, Any]]


class Tabulation:
    def __init__(self, scratch: Path, labels: Path | None, originals: Path | None) -> None:
        names = ["replies", "grades", *(["relabelled"] if labels else [])]
        self.data = {name: [scratch / f"{name}.parquet"] for name in names}
        self._labels = read_labels(labels, needs_keys=True) if labels else None
        self._originals = read_originals(originals) if originals else {}

    @contextmanager
    def recording(self) -> Iterator[Callable[[Graded], None]]:
        with recorder(self.data["replies"][0], self.data["grades"][0]) as record:
            yield record
        self._refuse_repeats()
        if self._labels:
            (file,) = self.data["relabelled"]
            write_relabelled(self.data["replies"], self._labels, self._originals, file)
            if not footer_of(file)["rows"]:
                raise BadInput(
                    "the labels fit no log" + ("" if self._labels.is_sheet else _LABELLED_SET_ADVICE)
                )

    def write_tables(self, folder: Path) -> None:
        names = [name for name in _TABLES if self.data.keys() >= set(table_named(name).reads)]
        for name in names:
            render_table(self.data, *(folder / f"{name}.{ending}" for ending in ("parquet", "md", "csv")))

    def _refuse_repeats(self) -> None:
        with connect({"replies": self.data["replies"]}) as database:
            if repeats := database.sql(_REPEATS.read_text(encoding="utf-8")).fetchall():
                benchmark, model, item, sample = repeats[0]
                raise BadInput(
                    f"sample {sample} of item {item} appears twice for {model!r} on {benchmark!r}; "
                    "--benchmark cannot join tasks that number their items alike"
                )
            if clashes := database.sql(_CLASHES.read_text(encoding="utf-8")).fetchall():
                benchmark, model, item, *golds = clashes[0]
                raise BadInput(
                    f"the samples of item {item} for {model!r} on {benchmark!r} have different golds, "
                    f"{' and '.join(map(shown, golds))}; give each problem its own id, or each log as a FILE"
                )


@contextmanager
def recorder(replies: Path, grades: Path) -> Iterator[Callable[..., None]]:
    with REPLIES.writer(replies) as add_reply, GRADES.writer(grades) as add_grade:

        def record(graded: Graded, family: str | None = None) -> None:
            reply, ours = graded.reply, graded.rulings[OURS].grade
            key = reply.task, reply.model, reply.item, reply.sample
            facts = family or family_of(reply.model), reply.subject, digest_of(reply.question), reply.gold
            merits = graded.vote, reply.verifier_score, graded.wrong_steps
            add_reply((*key, *facts, ours.correct, ours.outcome, ours.extracted, *merits))
            for rule, (grade, recorded, cause) in graded.rulings.items():
                add_grade((*key, rule, grade.correct, grade.outcome, grade.extracted, recorded, cause))

        yield record


def summary_of(data: dict[str, list[Path]]) -> str:
    """The main tables as text for a terminal."""
    tables = [table for table in map(table_named, _SHOWN) if data.keys() >= set(table.reads)]
    with connect(data) as database:
        found = {table.name: database.sql(table.query).to_arrow_table().to_pylist() for table in tables}
        changed = database.sql(_CHANGED.read_text(encoding="utf-8")).to_arrow_table().to_pylist()
    return "\n\n".join(_paragraphs(found, changed)) + "\n"


def _paragraphs(tables: dict[str, Rows], changed: Rows) -> Iterator[str]:
    benchmarks = {row["benchmark"] for row in tables["accuracy"]}
    hidden = {"benchmark"} if len(benchmarks) == 1 else set()
    tables["flip_examples"] = _varied(tables["flip_examples"])

    def titled(title: str, rows: Rows) -> str:
        return f"{title}\n{grid(rows, [column for column in rows[0] if column not in hidden])}"

    if scores := tables.pop("recorded_scores"):
        yield titled(_reproduction(scores), scores)
        if any(row["rule"] == OURS for row in scores):
            yield "Where a log names no rule that we have, its verdicts stand beside our grader's."
    if changed:
        yield titled("The first verdicts that differ from the recorded ones", changed)
    yield from (titled(table_named(name).title, rows) for name, rows in tables.items() if rows)
    replies = sum(row["replies"] for row in tables["grader_outcomes"])
    yield (
        f"Replies graded: {replies:,}. "
        "Low and high bound a 95% interval. For more, use --rule all, --tables DIR or --format jsonl."
    )


def _reproduction(scores: Rows) -> str:
    changed, recorded = (sum(row[column] for row in scores) for column in ("verdicts_changed", "replies"))
    if changed:
        return f"The recorded scores DIFFER from their reproduction, in {changed:,} of {recorded:,} verdicts"
    return f"The recorded scores are reproduced, in {recorded:,} of {recorded:,} verdicts"


def _varied(examples: Rows) -> Rows:
    """All the examples if they are few, or else the first of each rule and cause."""
    if len(examples) <= EXAMPLES:
        return examples
    firsts: dict[tuple[str, str], dict[str, Any]] = {}
    for row in examples:
        firsts.setdefault((row["rule"], row["cause"]), row)
    return list(firsts.values())
