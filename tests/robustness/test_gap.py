import json

import pytest

import mathaudit
from mathaudit.errors import BadInput

SIZES = {"original_size": 1319, "twin_size": 1205}
VERDICTS = "original_id,instance,kind,correct\n"


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        text = content if isinstance(content, str) else "".join(json.dumps(row) + "\n" for row in content)
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return tmp_path / name

    return written


@pytest.mark.parametrize(
    "table",
    [
        "model,original,twin\nm,43.7,35.7\n",
        "model,original,twin\nm,0.437,.357\n",
        "\ufeffScores\r\n\r\nModel;Original;Twin\r\nm;43,7 %;35,7 %\r\n;;\r\n",
        "model,original,twin\nm,43.7%,35.7%\nm,43.7%,35.7%\n",
    ],
)
def test_accuracies_however_they_are_written(write, table):
    (row,) = mathaudit.gap(accuracies=write("a.csv", table), **SIZES).twin_gaps
    assert (round(row.z, 2), round(row.gap, 6), row.side, row.significant) == (4.10, 8, "two-sided", True)


def test_sizes_and_shots_come_from_columns(write):
    header = "model,original,twin,original_size,twin_size,original_shots,twin_shots\n"
    gaps = mathaudit.gap(accuracies=write("a.csv", header + 'm,43.7,35.7,"1,319",1205.0,8-shot,0\n'))
    assert round(gaps.twin_gaps[0].z, 2) == 4.10
    assert "8-shot on the original and 0-shot on the twin" in gaps.warnings[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("m,143,20", "line 2: 'original' holds '143', not from 0% to 100%"),
        ("m,40,nan", "line 2: 'twin' holds 'nan', not a number"),
        ("m,40,1e999", "not a number"),
        ("m,40,", "not a number"),
        ("m,40,30\nAverage,40,30", "line 3: 'Average' seems to sum up"),
        (",40,30", "'model' is empty"),
        ("m,40,30\nm,41,30", "line 3: 'm' has other figures at .*line 2"),
    ],
)
def test_bad_accuracies_are_named(write, rows, cause):
    with pytest.raises(BadInput, match=cause):
        mathaudit.gap(accuracies=write("a.csv", f"model,original,twin\n{rows}\n"), **SIZES)


def test_a_size_is_never_assumed(write):
    with pytest.raises(BadInput, match="--twin-size"):
        mathaudit.gap(accuracies=write("a.csv", "model,original,twin\nm,4,3\n"), original_size=9)


def test_perfect_scores_have_no_gap_but_an_interval(write):
    gaps = mathaudit.gap(accuracies=write("a.csv", "model,original,twin\nm,100,100\n"), **SIZES)
    (row,) = gaps.twin_gaps
    assert (row.z, row.p) == (0, 1) and row.low < 0 < row.high
    assert "rough" in gaps.warnings[0]


def test_only_items_on_both_sides_count(write):
    rows = (
        "0,,,1\n1,,,1\n2,,,0\n0,0,names,1\n0,1,names,0\n1,0,names,0\n1,1,names,0\n7,0,names,1\n1,2,names,\n"
    )
    gaps = mathaudit.gap(write("m.csv", VERDICTS + rows))
    (row,) = gaps.variant_gaps
    assert (row.model, row.kind, row.items, row.original, row.variants, row.gap) == (
        "m",
        "names",
        2,
        100,
        25,
        75,
    )
    assert (row.sets, row.worst_set, row.best_set, row.significant) == (2, 0, 50, False)
    assert "could not be judged: 1" in gaps.warnings[0] and "no score: 1" in gaps.warnings[1]


def test_a_harness_log_pairs_with_a_plain_run_of_the_benchmark(write):
    def sample(number, reply, **doc):
        return {"doc_id": number, "doc": doc, "target": "#### 4", "resps": [[reply]]}

    plain = write("samples_a.jsonl", [sample(0, "It is 4."), sample(1, "#### 5")])
    varied = write(
        "samples_b.jsonl", [sample(n, "#### 5", original_id=0, instance=n, kind="noop") for n in (0, 1)]
    )
    gaps = mathaudit.gap([plain, varied], model="m")
    assert [(row.kind, row.gap, row.low, row.p) for row in gaps.variant_gaps] == [("noop", 100, None, 1)]
    assert "paired by their number" in gaps.warnings[0]
    assert mathaudit.gap([plain, varied], model="m", rule="strict").variant_gaps[0].gap == 0


def test_more_replies_to_an_item_are_not_more_items(write):
    original = write("a.jsonl", [{"gold": "4", "response": ["4", "4", "5", "4"]}] * 3)
    twin = write("b.csv", "correct\nyes\nno\n")
    (row,) = mathaudit.gap(original, twin=twin, model="m").twin_gaps
    assert (row.original_size, row.original, row.twin_size, row.twin) == (3, 75, 2, 50)
    with pytest.raises(BadInput, match="--model"):
        mathaudit.gap(original, twin=twin)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("correct\n1\n", "hold no variants"),
        ("correct\nmaybe\n", "line 2: 'correct' holds 'maybe'"),
        (VERDICTS + "x,0,both,1\n", "line 2: 'original_id' holds 'x'"),
        (VERDICTS + "0,0,both,1\n", "both a variant and its original"),
        ("rule,correct\na,1\nb,1\n", "several rules"),
        ("task,original_id,instance,correct\na,,,1\nb,,,1\nc,0,0,1\n", "several tasks"),
        ("model,original,twin\nm,1,1\n", "--accuracies"),
    ],
)
def test_logs_that_cannot_be_compared(write, table, cause):
    with pytest.raises(BadInput, match=cause):
        mathaudit.gap(write("m.csv", table))


def test_models_give_families_and_warnings(write):
    scores = write("a.csv", "model,original,twin\na,60,40\nb,50,50\nowl-7b,50,49\n")
    models = write("m.csv", "model,family,shots,trained_on_train\na,x,5,yes\nb,x,8,yes\nunscored,y,0,no\n")
    gaps = mathaudit.gap(accuracies=scores, models=models, **SIZES)
    families = [(row.family, row.models, round(row.mean_gap), row.significant) for row in gaps.family_gaps]
    assert families == [("owl", 1, 1, 0), ("x", 2, 10, 1)]
    procedures, missing = gaps.warnings
    assert "5-shot (a); 8-shot (b)" in procedures and "no row for owl-7b" in missing


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("a,few,no", "not a count"), ("a,5,partly", "yes or no"), ("a,5,no\na,8,no", "other facts")],
)
def test_bad_models_are_named(write, rows, cause):
    models = write("m.csv", f"model,shots,trained_on_train\n{rows}\n")
    with pytest.raises(BadInput, match=cause):
        mathaudit.gap(differences=write("d.csv", "a,0.1\n"), models=models)


def test_a_header_is_optional_and_a_repeat_counts_once(write):
    likelihoods = write("l.csv", "model,loglikelihood,verbatim\na,-3,0\nb,-2,0\nc,-1,2\nd,,1\n")
    rows = "a,0.01\nb,0.03\nc,0.02\nd,0.5\na,0.01\n"
    bare, headed = (
        mathaudit.gap(differences=write("d.csv", header + rows), loglikelihood=likelihoods)
        for header in ("", "model,gap\n")
    )
    assert bare == headed
    assert [(row.models, row.rho) for row in bare.gap_correlations] == [(3, 0.5)]


def test_a_decimal_comma_needs_a_header(write):
    with pytest.raises(BadInput, match="separator is unclear"):
        mathaudit.gap(differences=write("d.csv", "a;0,01\nb;0,03\n"))
    gaps = mathaudit.gap(differences=write("d.csv", "model;gap\na;0,01\nb;0,03\n"))
    assert [row.gap for row in gaps.model_gaps] == pytest.approx([1, 3])


def test_a_missing_correlation_is_explained(write):
    gaps = mathaudit.gap(
        differences=write("d.csv", "a,0.1\nb,0\n"), loglikelihood=write("l.csv", "a,-1\nb,-2\n")
    )
    assert gaps.gap_correlations[0].rho is None and "three models" in gaps.warnings[0]


def test_gsm1k(mirrored):
    files = mirrored("gsm1k", "scale_diff.csv"), mirrored("gsm1k", "averages.tsv")
    (row,) = mathaudit.gap(differences=files[0], loglikelihood=files[1]).gap_correlations
    assert (row.models, round(row.rho, 3)) == (52, 0.288)
