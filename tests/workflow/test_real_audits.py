"""Fresh builds of the GSM8K and MATH audits give the published figures, and the committed tables."""

import pytest


@pytest.fixture(scope="module")
def gsm8k(build, shared, tmp_path_factory):
    """Built in a locale and a time zone unlike those of the committed tables."""
    odd = {"LC_ALL": "C", "PYTHONUTF8": "0", "TZ": "Asia/Kathmandu"}
    return build(
        tmp_path_factory.mktemp("gsm8k"), name="gsm8k", MATHAUDIT_MIRROR=str(shared / "mirror"), **odd
    )


@pytest.fixture
def cells(gsm8k):
    return lambda name, *columns: [" ".join(row[column] for column in columns) for row in gsm8k.table(name)]


def test_the_committed_results_are_those_of_a_fresh_build(gsm8k, checkout):
    assert not gsm8k.differs_from(checkout / "results/gsm8k"), "Run `make audit`, and commit its results."


def test_step_verdicts(cells):
    assert cells("step_verdicts", "split", "kind", "exact", "rounded", "wrong", "refused", "unread") == [
        "test annotation 4282 0 0 0 0",
        "test prose 3570 0 2 0 318",
        "train annotation 23714 0 0 2 0",
        "train prose 19643 2 26 0 1711",
    ]


def test_answer_forms(cells):
    assert cells("answer_forms", "form", "items") == [
        *("plain 1303", "commas 14", "negative 2"),
        *("plain 7391", "commas 79", "negative 3"),
    ]


def test_labels_beside_classes(cells):
    columns = "items", "reproduced", "answer_in_prose", "answer_underived", "no_steps", "printed_step_wrong"
    assert cells("label_classes", "label", *columns) == [
        "consensus 1100 1008 42 36 12 2",
        "verified 99 87 4 7 1 0",
        "revised 10 9 0 1 0 0",
        "removed 110 103 4 3 0 0",
    ]


def test_revised_items(cells):
    assert cells("revised_items", "item", "original_answer", "revised_answer") == [
        *("288 3 4", "403 81 135", "454 150 240", "649 162000 160000", "749 3 6"),
        *("823 14 18", "952 360 1800", "1035 35 40", "1071 251 257", "1309 2280 2180"),
    ]


def test_held_answers(cells):
    items = set(cells("wrong_steps", "split", "answer_held", "item"))
    assert (len(items), sum(item.startswith("train true") for item in items)) == (26, 18)


def test_shots(cells):
    assert cells("shot_exposure", "harness", "items_shown") == [
        "inspect-evals-0.28.0 10",
        "lm-eval-0.4.13 4387",
    ]


def test_the_full_reader_reads_more_and_keeps_the_real_slips(cells):
    verdicts = [row.split() for row in cells("full_step_verdicts", "kind", "exact", "rounded", "wrong")]
    assert sum(int(count) for kind, *counts in verdicts if kind == "prose" for count in counts) >= 28_500
    classes = [row.split() for row in cells("full_item_classes", "class", "items")]
    assert sum(int(items) for name, items in classes if name in ("ANSWER_UNDERIVED", "NO_STEPS")) <= 100
    published, full = (set(cells(name, "split", "item")) for name in ("wrong_steps", "full_wrong_steps"))
    assert published - full == {"train 5396", "train 6590"}
    assert "train 1817" in full


def test_findings(cells):
    findings = cells("findings", "split", "item", "corrected_answer")
    assert {"train 4796 120", "train 7401 10750"} <= set(findings)
    assert not any(finding.startswith("test 1016") for finding in findings)


def test_the_suspects_are_those_that_platinum_faults(gsm8k):
    rows = {row["suspects_of_kind"]: row for row in gsm8k.table("suspect_labels")}
    faulty = {name: int(row["revised"]) + int(row["removed"]) for name, row in rows.items()}
    assert int(rows["any, in the top 15"]["revised"]) >= 7 and faulty["any, in the top 50"] >= 36
    assert faulty["wrong_key"] >= max(5, 0.9 * int(rows["wrong_key"]["suspects"]))
    assert "By the replies of" in (gsm8k.results / "report.md").read_text("utf-8")


def test_the_math_audit_is_the_committed_one(build, shared, checkout, tmp_path):
    built = build(tmp_path, "--configfile", "math", name="math", MATHAUDIT_MIRROR=str(shared / "mirror"))
    assert not built.differs_from(checkout / "results/math"), "Run `make audit-math`, and commit its results."
    classes = built.table("full_item_classes")
    assert sum(int(row["items"]) for row in classes if row["class"] == "REFUSED") < 0.02 * 3_500
    (suspects,) = built.table("suspect_counts")
    assert int(suspects["wrong_key"]) <= 3 and built.table("findings") == []
