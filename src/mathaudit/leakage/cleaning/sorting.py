"""The pass over the corpus: each row is checked, then entered in the journal as kept or dropped."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from mathaudit.io.parallel import batched, ordered_map
from mathaudit.io.write import json_lines
from mathaudit.leakage.cleaning.checks import Candidate, Checked, Checker
from mathaudit.leakage.cleaning.duplicates import Fingerprint, similarity_of
from mathaudit.leakage.cleaning.journal import Journal
from mathaudit.leakage.cleaning.results import Drop, Options, Reason
from mathaudit.leakage.cleaning.shards import Row, Shard, rows_of
from mathaudit.text.phrases import percent


class Sorter:
    """Duplicates are sought last and in order, so that the copy which stays is the first that is sound."""

    def __init__(self, shards: Sequence[Shard], options: Options, journal: Journal) -> None:
        self._shards, self._options, self._journal = shards, options, journal

    def sort(self, checker: Checker, jobs: int | None, advance: Callable[[int], object]) -> None:
        """Go on from where the journal ends, and commit after each batch."""
        sent: deque[list[tuple[int, Row]]] = deque()

        def batches() -> Iterator[list[Candidate]]:
            for batch in batched(self._remaining(), lambda pair: _size(pair[1])):
                sent.append(batch)
                yield [row.candidate for _, row in batch]

        with closing(ordered_map(checker, batches(), jobs)) as results:
            for checked in results:
                for (file, row), result in zip(sent.popleft(), checked, strict=True):
                    self._enter(file, row, result)
                self._journal.commit()
                advance(len(checked))

    def _remaining(self) -> Iterator[tuple[int, Row]]:
        done = [self._journal.counts[f"rows:{file}"] for file in range(len(self._shards))]
        last = max((file for file, rows in enumerate(done) if rows), default=0)
        for file in range(last, len(done)):
            yield from ((file, row) for row in rows_of(self._shards[file].path, self._options, done[file]))

    def _enter(self, file: int, row: Row, checked: Checked) -> None:
        journal, place, fingerprint = self._journal, row.place, checked.fingerprint
        doc = journal.counts["rows"]
        counts = ["rows", f"rows:{file}", f"column:{row.candidate.example.source}"]
        if drop := checked.drop or (fingerprint and self._duplicate(fingerprint)):
            line = place.first if place.unit == "line" else None
            where = {"doc": doc, "file": self._shards[file].name, "row": place.row, "line": line}
            entry = json_lines([where | drop._asdict() | {"record": row.fields}])
            journal.drop(file, range(place.first, place.stop), entry)
            counts += [f"dropped:{drop.reason}", *(f"leak:{split}" for split in checked.leaked)]
        else:
            if fingerprint:
                journal.keep(doc, file, place.row, fingerprint)
            counts += [f"kept:{file}", *(f"note:{note}" for note in checked.notes)]
        journal.counts.update(counts)

    def _duplicate(self, ours: Fingerprint) -> Drop | None:
        options = self._options
        rivals = self._journal.rivals(ours.keys if options.near_duplicates else ours.keys[:1])
        subject = "Its question" if options.one_per_question else "It"
        for rival in sorted(rivals, key=lambda rival: rival.exact != ours.exact):
            name = self._shards[rival.file].name
            details = {"doc": rival.doc, "file": name, "row": rival.row}
            if rival.exact == ours.exact:
                return Drop(Reason.DUPLICATE, f"{subject} repeats row {rival.row} of {name}.", details)
            if share := similarity_of(ours, rival.question, rival.solution, options.similarity):
                evidence = (
                    f"{subject} has the numbers of row {rival.row} of {name}, "
                    f"and shares {percent(share)} of the words."
                )
                return Drop(Reason.NEAR_DUPLICATE, evidence, details | {"similarity": round(share, 3)})
        return None


def _size(row: Row) -> int:
    """All of a row counts, since its other columns wait in memory too."""
    return len(json_lines([row.fields]))
