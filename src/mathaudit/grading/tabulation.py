"""Graded replies as Parquet, and the tables of `mathaudit grade`, made as the workflow makes them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.grading.labels import digest_of, read_labels, read_originals, write_relabelled
from mathaudit.grading.logs.fields import shown
from mathaudit.grading.regrade import Graded, family_of
from mathaudit.grading.rules import OURS
from mathaudit.grading.schemas import GRADES, REPLIES
from mathaudit.io.rendering import render_tables
from mathaudit.io.store import connect, footer_of
from mathaudit.io.tables import table_named

_TABLES = sorted(file.stem for file in Path(__file__).with_name("tables").glob("*.sql"))


_REPEATS = Path(__file__).with_name("repeats.sql")


_CLASHES = Path(__file__).with_name("clashes.sql")


class Tabulation:
    def __init__(self, scratch: Path, labels: Path | None, originals: Path | None) -> None:
        names = ["replies", "grades", *(["relabelled"] if labels else [])]
        self.data = {name: [scratch / f"{name}.parquet"] for name in names}
        self._labels = read_labels(labels) if labels else {}
        self._originals = read_originals(originals) if originals else {}

    @contextmanager
    def recording(self) -> Iterator[Callable[[Graded], None]]:
        with recorder(self.data["replies"][0], self.data["grades"][0]) as record:
            yield record
        self._refuse_repeats()
        for file in self.data.get("relabelled", []):
            write_relabelled(self.data["replies"], self._labels, self._originals, file)
            if not footer_of(file)["rows"]:
                raise BadInput(
                    "the labels fit no log: they must hold half of its questions. A log with no questions "
                    "needs --originals, with the same gold for each item number"
                )

    def write_tables(self, folder: Path) -> None:
        names = [name for name in _TABLES if self.data.keys() >= set(table_named(name).reads)]
        parquet, markdown, csv = (
            [folder / f"{name}.{ending}" for name in names] for ending in ("parquet", "md", "csv")
        )
        render_tables(parquet, markdown, csv, [], **self.data)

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
def recorder(replies: Path, grades: Path, family: str | None = None) -> Iterator[Callable[[Graded], None]]:
    with REPLIES.writer(replies) as add_reply, GRADES.writer(grades) as add_grade:

        def record(graded: Graded) -> None:
            reply, ours = graded.reply, graded.rulings[OURS].grade
            key = reply.task, reply.model, reply.item, reply.sample
            facts = family or family_of(reply.model), reply.subject, digest_of(reply.question), reply.gold
            merits = graded.vote, reply.verifier_score, graded.wrong_steps
            add_reply((*key, *facts, ours.correct, ours.outcome, ours.extracted, *merits))
            for rule, (grade, recorded, cause) in graded.rulings.items():
                add_grade((*key, rule, grade.correct, grade.outcome, grade.extracted, recorded, cause))

        yield record
