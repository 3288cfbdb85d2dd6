"""Store graded replies as Parquet, and make the tables of `mathaudit grade`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mathaudit.errors import BadInput
from mathaudit.grading.labels import digest_of, read_labels
from mathaudit.grading.logs.fields import shown
from mathaudit.grading.regrade import Graded, family_of
from mathaudit.grading.relabelling import read_originals, write_relabelled
from mathaudit.grading.rules import OURS
from mathaudit.grading.schemas import GRADES, RECORDED, REPLIES
from mathaudit.io.rendering import render_table
from mathaudit.io.store import connect, footer_of
from mathaudit.io.tables import table_named

_TABLES = sorted(file.stem for file in Path(__file__).with_name("tables").glob("*.sql"))
_REPEATS = Path(__file__).with_name("repeats.sql")
_CLASHES = Path(__file__).with_name("clashes.sql")

_LABELLED_SET_ADVICE = (
    ": they must hold half of its questions. A log with no questions needs --originals, "
    "with the same gold for each item number"
)


class Tabulation:
    def __init__(self, scratch: Path, labels: Path | None, originals: Path | None) -> None:
        names = ["replies", "grades", "recorded", *(["relabelled"] if labels else [])]
        self.data = {name: [scratch / f"{name}.parquet"] for name in names}
        self._labels = read_labels(labels, needs_keys=True) if labels else None
        self._originals = read_originals(originals) if originals else {}

    @contextmanager
    def recording(self) -> Iterator[Callable[[Graded], None]]:
        with recorder(self.data["replies"][0], self.data["grades"][0], self.data["recorded"][0]) as record:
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
def recorder(replies: Path, grades: Path, verdicts: Path) -> Iterator[Callable[..., None]]:
    with (
        REPLIES.writer(replies) as add_reply,
        GRADES.writer(grades) as add_grade,
        RECORDED.writer(verdicts) as add_verdict,
    ):

        def record(graded: Graded, family: str | None = None) -> None:
            reply, ours = graded.reply, graded.rulings[OURS].grade
            key = reply.task, reply.model, reply.item, reply.sample
            facts = family or family_of(reply.model), reply.subject, digest_of(reply.question), reply.gold
            merits = graded.vote, reply.verifier_score, graded.wrong_steps
            add_reply((*key, *facts, ours.correct, ours.outcome, ours.extracted, *merits, graded.empty))
            for rule, (grade, recorded, cause) in graded.rulings.items():
                add_grade((*key, rule, grade.correct, grade.outcome, grade.extracted, recorded, cause))
            for score, step in graded.steps.items():
                add_verdict((*key, score, reply.recorded[score], step))

        yield record
