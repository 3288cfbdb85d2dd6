"""The scan as a filter step of a datatrove pipeline."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from datatrove.data import Document
from datatrove.pipeline.filters.base_filter import BaseFilter
from datatrove.pipeline.writers.disk_base import DiskWriter

from mathaudit.errors import BadInput
from mathaudit.io.escape import plain_text
from mathaudit.io.parallel import batched
from mathaudit.leakage.against import Against, ColumnNames, problems_in, sources_of
from mathaudit.leakage.benchmark import as_confidence, is_counted, is_train, split_names
from mathaudit.leakage.corpus import MAX_SOLUTION, OVERLAP, PIECE, SOLUTION_COLUMNS
from mathaudit.leakage.matcher import hits
from mathaudit.leakage.matcher.index import Index


class LeakFilter(BaseFilter):  # type: ignore[misc]
    """Drop the documents that hold a benchmark's problem: copied, renamed, reworded or translated.

    `against` and the matching and column keywords are those of `mathaudit.scan`. Hits on a train split drop
    nothing, unless `drop_train` is set or there is no other split. `solution_key` names the metadata that
    holds a document's solution. A dropped document's metadata gains `contaminated_benchmark`, `_split`,
    `_item`, `_kind`, `_confidence`, `_score`, `_start` and `_end` for its best hit, and `contaminated_hits`.
    Raises BadInput for a benchmark that cannot be used.
    """

    name = "🧮 mathaudit leaks"

    def __init__(
        self,
        against: Against,
        *,
        confidence: str = "likely",
        threshold: float = hits.THRESHOLD,
        drop_train: bool = False,
        embedding_model: str | None = None,
        question_column: ColumnNames = None,
        answer_column: str | Mapping[str, str] | None = None,
        solution_key: str | None = None,
        exclusion_writer: DiskWriter | None = None,
        batch_size: int = 500,
    ) -> None:
        super().__init__(exclusion_writer, batch_size)
        if not 0 < threshold <= 1:
            raise BadInput(f"the threshold must be above 0 and at most 1, not {threshold}")
        # datatrove logs these attributes and pickles them for each task, so they hold no problem.
        self.sources = [source._replace(file=source.file.absolute()) for source in sources_of(against)]
        self.question_column, self.answer_column = question_column, answer_column
        self.confidence, self.threshold = as_confidence(confidence), threshold
        self.embedding_model, self.solution_key = embedding_model, solution_key
        self.drop_train = drop_train or all(is_train(source.split) for source in self.sources)
        self._names = split_names(self._problems())  # A bad file fails here, rather than in every task.

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_index"}

    def filter(self, doc: Document) -> bool | tuple[bool, str]:
        return self.filter_batch([doc])[0]

    def filter_batch(self, batch: list[Document]) -> list[bool | tuple[bool, str]]:
        found: list[list[hits.Hit]] = [[] for _ in batch]
        for pieces in batched(self._pieces(batch), lambda piece: len(piece[2].text)):
            results = self._index.search_many([piece for _, _, piece in pieces], self.threshold)
            for (at, offset, _), result in zip(pieces, results, strict=True):
                found[at] += (hit._replace(start=hit.start + offset, end=hit.end + offset) for hit in result)
        return [self._verdict(doc, its_hits) for doc, its_hits in zip(batch, found, strict=True)]

    def _problems(self) -> list[hits.Problem]:
        return problems_in(self.sources, self.question_column, self.answer_column)

    @cached_property
    def _index(self) -> Index:
        return Index(self._problems(), self.embedding_model)

    def _pieces(self, batch: list[Document]) -> Iterator[tuple[int, int, hits.Document]]:
        """Each text in overlapping pieces, with its place in the batch and the piece's offset."""
        keys = (self.solution_key,) if self.solution_key else SOLUTION_COLUMNS
        for at, doc in enumerate(batch):
            values = (doc.metadata.get(key) for key in keys)
            solution = next((value for value in values if isinstance(value, str | int | float)), "")
            solution, text = plain_text(solution)[-MAX_SOLUTION:], plain_text(doc.text)
            for offset in range(0, max(len(text) - OVERLAP, 1), PIECE - OVERLAP):
                yield at, offset, hits.Document(text[offset : offset + PIECE], solution)

    def _verdict(self, doc: Document, found: list[hits.Hit]) -> bool | tuple[bool, str]:
        leaks = [
            hit
            for hit in hits.best_hits(found)
            if is_counted(hit, self.confidence)
            if self.drop_train or not is_train(self._names[hit.split].split)
        ]
        if not leaks:
            return True
        leaks.sort(key=lambda hit: (hit.confidence is not hits.Confidence.SURE, -hit.score))
        evidence = list(map(self._evidence, leaks))
        doc.metadata |= {f"contaminated_{field}": value for field, value in evidence[0].items()}
        doc.metadata["contaminated_hits"] = evidence
        self.stat_update(*sorted({"contaminated_{benchmark}/{split}".format_map(hit) for hit in evidence}))
        return False, "contaminated"

    def _evidence(self, hit: hits.Hit) -> dict[str, object]:
        return {
            **self._names[hit.split]._asdict(),
            "item": hit.item,
            "kind": hit.kind.value,
            "confidence": hit.confidence.value,
            "score": hit.score,
            "start": hit.start,
            "end": hit.end,
        }
