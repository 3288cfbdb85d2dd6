"""The summary's answer on keys. It speaks of the splits that give scores, and leaves train to the chapter."""

from collections.abc import Iterator

from mathaudit.grading.points import Row, grouped
from mathaudit.keys.tallies import Split, splits_of
from mathaudit.report.concern import SHIFTS, Advice, Concern, Level, Stake, bound, concern_of, numbers, shift
from mathaudit.report.part import LABELS, Tables
from mathaudit.text.phrases import counted, percent, points_between, some

_TRAIN = "train"
_ADD_LOGS = Advice(
    "Add the logs of several good models. Arithmetic cannot see a key that misreads its question, "
    "but their agreement on another answer can."
)

_UNREVIEWED = Stake(0, "", "No review of the items was given. One may find more, such as unclear questions.")


def scored_splits(tables: Tables) -> list[Split]:
    splits = splits_of(tables)
    return [s for s in splits if s.name == "test"] or [s for s in splits if s.name != _TRAIN] or splits


def _panels(tables: Tables) -> list[Row]:
    """The benchmarks whose models can accuse a key."""
    return [row for row in tables.rows("suspect_counts") if not row["warning"]]


def finding(tables: Tables) -> str:
    said = [_suspects(tables, panel) for panel in _panels(tables)]
    for split in scored_splits(tables):
        said += on_split(tables, split)
        if split.decided and 2 * split.fully < split.items:
            said.append(f"The arithmetic could be checked fully in only {split.fully:,} of the keys.")
    return " ".join(said)


def _suspects(tables: Tables, panel: Row) -> str:
    where = tables.naming("of", panel["benchmark"])
    judged = (
        f"By the replies of {counted(panel['models'], 'model')} to {counted(panel['items'], 'item')}{where}"
    )
    if not panel["wrong_key"]:
        return f"{judged}, no key is likely wrong."
    wrong = counted(panel["wrong_key"], "key is", "keys are")
    return f"{judged}, {wrong} likely wrong: the better models agree on another answer."


def on_split(tables: Tables, split: Split) -> Iterator[str]:
    if split.is_labelled:
        yield (
            f"A review (the labels, from “{tables.credits[LABELS]}”) corrects "
            f"{counted(split.revised, f'{split.name} key') if split.revised else f'no {split.name} key'} "
            f"and removes {counted(split.removed, 'item') if split.removed else 'no item'} as unfit to ask."
        )
    keys = counted(split.items, f"{split.name} key")
    if not split.decided:
        yield f"No step could be read in the {keys}, so no arithmetic was checked."
    else:
        slips = some(
            len(split.findings),
            "miscopies a number or contradicts its own working",
            "miscopy a number or contradict their own working",
        )
        wrong = some(len(split.wrong), "prints", "print")
        yield f"Of {keys}, {wrong} a wrong step of arithmetic and {slips}{_overlap(split)}."
    if split.faults:
        items = counted(len(split.faults), f"{split.name} item")
        yield f"In {items}, the question, the answer or the options are faulty."


def _overlap(split: Split) -> str:
    if not (split.doubted and (split.wrong or split.findings)):
        return ""
    among = some(split.doubted_and_faulty, "of these is", "of these are")
    return f"; {among} among the {split.doubted:,} that the labels correct or remove"


def concern(tables: Tables) -> Concern:
    splits, panels = scored_splits(tables), _panels(tables)
    stakes = [stake for split in splits for stake in _stakes(tables, split)]
    stakes += (_suspect_stake(tables, panel) for panel in panels if panel["wrong_key"])
    found = any(s.faulty or s.doubted for s in splits) or any(p["wrong_key"] for p in panels)
    advice = [*_on_suspects(tables, panels), *(advice for split in splits for advice in _on_keys(split))]
    if not (is_reviewed := any(split.is_labelled for split in splits)) and found:
        stakes.append(_UNREVIEWED)
    if not (panels or is_reviewed):
        advice.append(_ADD_LOGS)
        if not found and all(2 * split.unchecked > split.items for split in splits):
            return Concern(Level.NOT_CHECKED, advice=advice)
    return concern_of(stakes, advice, found=found)


def _suspect_stake(tables: Tables, panel: Row) -> Stake:
    where = tables.naming("on", panel["benchmark"])
    keys = counted(panel["wrong_key"], "likely wrong key")
    said = f"The {keys} can cost a model that is right on them {{}}{where}."
    stake = bound(panel["wrong_key"], panel["items"], said)
    return stake._replace(size=stake.size + where)


def _stakes(tables: Tables, split: Split) -> Iterator[Stake]:
    if split.doubted:
        yield from _label_stakes(tables, split)
    if at_risk := len(split.at_risk):
        keys = counted(len(split.faulty), f"faulty {split.name} key")
        which = f"Of the {keys}, {at_risk:,}" if split.standing else f"The {keys}"
        yield _share(split, at_risk, f"{which} may have a wrong answer too, which")
    elif split.faulty:
        yield Stake(0, "0 points", f"In each faulty {split.name} key the answer stands, so no score changes.")


def _label_stakes(tables: Tables, split: Split) -> Iterator[Stake]:
    measured = [row for row in tables.rows(SHIFTS) if row["change"] == "revised key"]
    for benchmark, rows in grouped(measured, "benchmark").items():
        cause = f"Scoring{tables.naming('on', benchmark)} with the labels' corrections and removals"
        yield shift(rows, cause, _parts(tables, benchmark))
    if not measured:
        items = counted(split.doubted, "item")
        yield _share(split, split.doubted, f"The {items} that the labels correct or remove")


def _share(split: Split, count: int, subject: str) -> Stake:
    if split.name != _TRAIN:
        items = counted(split.items, f"{split.name} item")
        return bound(count, split.items, f"{subject} can change a score on the {items} by {{}}.")
    share = percent(count / split.items)
    said = f"{subject} can affect {share} of train. It gives no score, so that share stands for points."
    return Stake(100 * count / split.items, f"{share} of train", said)


def _parts(tables: Tables, benchmark: str) -> str:
    rows = [row for row in tables.rows("revised_points") if row["benchmark"] == benchmark]
    dropped, revised = ([row[step] for row in rows] for step in ("items_dropped", "key_revised"))
    return (
        f"Dropping the removed items accounts for {points_between(dropped)}, "
        f"and the corrected answers for {points_between(revised)}."
    )


def _on_suspects(tables: Tables, panels: list[Row]) -> Iterator[Advice]:
    for panel in (panel for panel in panels if panel["wrong_key"]):
        name = panel["benchmark"]
        rows = (
            row for row in tables.rows("suspects", "benchmark", "kind", "item") if row["benchmark"] == name
        )
        items = numbers(sorted(row["item"] for row in rows if row["kind"] == "wrong_key"))
        where = tables.naming("of", name)
        text = (
            f"Read the likely wrong keys, and correct or drop them. In the logs{where}, they are {items}. "
            "A log's copy of a key may be at fault, and not the benchmark's own."
        )
        yield Advice(text, table="suspects")


def _on_keys(split: Split) -> Iterator[Advice]:
    if split.doubted:
        text = "Report a second score, with the labels' corrections and without the items that they remove."
        yield Advice(text, "mathaudit grade LOGS --labels FILE", "labelled_items")
    if slips := sorted(split.wrong | split.findings):
        text = f"Mend the working of {split.name} {numbers(slips)} before you show or train on it."
        yield Advice(text, table="corrections")
    if split.faults:
        yield Advice(f"Mend or drop {split.name} {numbers(sorted(split.faults))}.", table="item_findings")
