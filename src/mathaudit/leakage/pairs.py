"""Stage: the first pairs found, with their texts, as Parquet and as a page for readers."""

from pathlib import Path

from mathaudit.atomic import write_text
from mathaudit.leakage.excerpts import MAX_PAIRS
from mathaudit.leakage.schemas import PAIR_TEXTS
from mathaudit.rows.escape import markdown_text
from mathaudit.store.query import connect, stream
from mathaudit.store.schema import footer_of

_QUERY = Path(__file__).with_name("pairs.sql")


def show_pairs(
    excerpts: list[Path], hits: list[Path], problems: list[Path], pair_texts: Path, page: Path
) -> None:
    with connect({"excerpts": excerpts, "hits": hits, "problems": problems}) as database:
        pairs = list(stream(database, _QUERY.read_text(encoding="utf-8"), pairs=MAX_PAIRS))
    with PAIR_TEXTS.writer(pair_texts) as add:
        for pair in pairs:
            add(pair)
    lines = [
        "# The pairs found, side by side",
        "",
        f"{len(pairs):,} of {sum(footer_of(file)['rows'] for file in hits):,} pairs, leaks first. "
        "[found_pairs.csv](tables/found_pairs.csv) lists them all. The texts keep their sources' licences.",
        "",
        "| pair | verdict | in the corpus | in the benchmark |",
        "| --- | --- | --- | --- |",
    ]
    for corpus, _, doc, split, item, kind, counts_as, score, *texts in pairs:
        cells = f"{corpus} {doc}, {split} {item}", f"{kind}, {score:.2f}: {counts_as}", *texts
        lines.append(f"| {' | '.join(map(markdown_text, cells))} |")
    write_text(page, "\n".join(lines) + "\n")
