"""A log to grade, and how its replies are named."""

import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mathaudit.grading.reply import Reply
from mathaudit.logs.read import is_read_from, read_replies
from mathaudit.parallel import batched, ordered_map
from mathaudit.regrading.batch import Graded, Request, grade_batch
from mathaudit.rows.source import faults_of, is_pipe


@dataclass(frozen=True)
class Log:
    """What is not given is taken from the file."""

    path: Path
    benchmark: str | None = None
    model: str | None = None
    gold_column: str | None = None
    response_column: str | None = None
    verifier_column: str | None = None

    def replies(self) -> Iterator[Reply]:
        columns = {name: value for name, value in vars(self).items() if name.endswith("_column") and value}
        for reply in read_replies(self.path, model=self.model, **columns):
            yield reply._replace(task=self.benchmark) if self.benchmark else reply

    def reads(self, file: Path) -> bool:
        if self.path.is_dir():
            return is_read_from(
                file, self.path, self.gold_column or "gold", self.response_column or "response"
            )
        return self.path.exists() and file.samefile(self.path)

    def may_have_several_samples(self) -> bool:
        with faults_of(self.path):
            return is_pipe(self.path) or any(reply.sample for reply in self.replies())


def regraded(replies: Iterable[Reply], request: Request, jobs: int | None) -> Generator[Graded, None, None]:
    batches = batched(replies, lambda reply: len(reply.response))
    with closing(ordered_map(partial(grade_batch, request), batches, jobs)) as results:
        for batch in results:
            yield from batch


def family_of(model: str) -> str:
    """The first word of a model's name, after its maker's."""
    name = model.lower().replace("__", "/").rpartition("/")[2].removeprefix("meta-")
    return word[0] if (word := re.match(r"[a-z]{2,}|[a-z]\d+", name)) else name
