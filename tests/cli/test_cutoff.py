import json
from datetime import date

import pytest
from click.testing import CliRunner

import mathaudit
from mathaudit.cli import commands
from mathaudit.errors import BadInput

SCORES = """model,task,date,score,baseline,cutoff
m,a,2021-03-01,80,50,2021-09
m,b,2021-09-30,70,50,2021-09
m,c,2020,50,50,2021-09
m,d,2021,99,50,2021-09
m,e,2021-10-01,40,50,2021-09
m,f,Jan 2022,55,,2021-09
m,g,2022-05-05,,50,2021-09
"""


@pytest.fixture
def cutoff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*flags, scores=SCORES, **files):
        for name, text in {"scores": scores, **files}.items():
            (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
        done = CliRunner().invoke(
            commands, ["cutoff", "scores.csv", "--format", "jsonl", *flags], catch_exceptions=False
        )
        return [json.loads(line) for line in done.stdout.splitlines()], " ".join(done.stderr.split())

    return run


def test_a_plain_table_needs_no_flags(cutoff):
    (row,), said = cutoff()
    assert (row["before_tasks"], row["after_tasks"], row["left_out"]) == (3, 2, 2)
    assert (row["before_mean"], row["after_mean"], row["u"]) == (pytest.approx(200 / 3), 47.5, 5)
    assert "beaten in 2 of 3 cases (66.7%) before the cutoff and 0 of 1 cases (0.0%) after" in said
    assert "Harder new tasks would look the same" in said


def test_a_spreadsheets_export_reads_the_same(cutoff):
    saved = SCORES.replace(",", ";").replace(";80;", ";80,0%;").replace("2021-03-01", "01.03.2021")
    saved = saved.replace("2021-09-30", "30.09.2021").replace("score", "Accuracy").replace("\n", "\r\n")
    assert cutoff(scores=f"\ufeffOur results\r\n\r\n{saved}") == cutoff()


def test_repeated_tries_count_once(cutoff):
    (row,), _ = cutoff(scores=SCORES + "m,a,2021-03-01,20,50,2021-09\n")
    assert (row["before_tasks"], row["before_mean"]) == (3, pytest.approx(170 / 3))


def test_the_table_of_models_gives_cutoffs_and_warns_of_procedures(cutoff):
    scores = "model,date,correct\n" + "".join(f"{m},2020,true\n{m},2024,false\n" for m in "abc")
    models = "model,cutoff,shots\na,Sep 2021,0\nb,2019,8\n"
    (pooled, a, b, c), said = cutoff("--models", "models.csv", scores=scores, models=models)
    assert (a["drop"], a["control_drop"], a["shots"], b["verdict"], c["left_out"]) == (1, 1, 0, "untested", 2)
    assert (pooled["before_tasks"], pooled["after_tasks"]) == (1, 3)
    assert "different procedures" in said
    assert "No cutoff is known for c." in said


def test_verbatim_counts_are_correlated_with_accuracy(cutoff, tmp_path):
    scores = "model,accuracy\n" + "".join(f"m{n},{score}\n" for n, score in enumerate([1, 2, 3, 5, 4]))
    probes = "model,loglikelihood,verbatim\n" + "".join(f"m{n},-1,{n}\n" for n in range(5))
    rows, said = cutoff("--verbatim", "probes.csv", "--plot", "plot.svg", scores=scores, probes=probes)
    assert (rows[0]["verbatim_pairs"], rows[0]["verbatim_rho"]) == (5, pytest.approx(0.9))
    assert "Over 5 models" in said
    assert "Examples completed verbatim" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2021-03-01", "03/01/2021", "line 2: the date '03/01/2021' is ambiguous"),
        (",80,", ",high,", "line 2: 'score' holds 'high'"),
        (",80,", ',"1,234",', "decimals or thousands"),
        (",50,2021", ",0.5,2021", "both as percents or both as shares"),
        (",,2021-09", ",,2022-01", "line 7: 'm' has the cutoff 2022-01 here, and 2021-09 above"),
        ("m,b", "M,b", "line 3: the model 'M' is spelled 'm' above"),
        ("m,g", "Total,", "line 8: 'Total' is not the name of a model"),
        (",cutoff", ",note", "no model has a cutoff"),
        (",date", ",when", "has no column 'date'.*--date-column"),
    ],
)
def test_bad_input_is_named(cutoff, old, new, message):
    with pytest.raises(BadInput, match=message):
        cutoff(scores=SCORES.replace(old, new))


def test_the_function_gives_the_commands_rows(cutoff):
    rows, _ = cutoff("--score-column", "f1", "--cutoff", "2020", scores=SCORES.replace("score", "f1"))
    found = mathaudit.cutoff("scores.csv", columns={"score": "f1"}, cutoff="2020")
    assert [row._asdict() for row in found] == rows
    assert (found[0].before_tasks, found[0].after_tasks) == (1, 5)
    assert (
        mathaudit.cutoff("scores.csv", columns={"score": "f1"}, cutoff=date(2020, 12, 31))[0].u == found[0].u
    )
    with pytest.raises(mathaudit.BadInput, match="no column has the role 'f1'"):
        mathaudit.cutoff("scores.csv", columns={"f1": "score"})


def test_an_adjusted_p_is_never_below_the_plain_one(checkout):
    sample = checkout / "config" / "sample"
    rows = mathaudit.cutoff(sample / "dated_scores.csv", models=sample / "models.csv")
    assert rows[0].model == "(all)"
    assert all(row.p_adjusted >= row.p_value for row in rows)


def test_pooling_does_not_turn_each_models_rise_into_a_drop(cutoff):
    scores = "model,task,date,score,cutoff\n" + "".join(
        f"{model},{year},{year},{level + year - 2000},{end}\n"
        for model, level, end in [("weak", 0, 2004), ("strong", 50, 2024)]
        for year in range(2000, 2030)
    )
    (pooled, *models), _ = cutoff(scores=scores)
    assert [row["verdict"] for row in models] == ["higher after"] * 2
    assert pooled["drop"] > 0 and pooled["p_value"] < 0.05
    assert pooled["verdict"] == "no difference shown"


def test_the_input_is_not_overwritten(cutoff):
    with pytest.raises(BadInput, match="is used twice"):
        cutoff("--output", "scores.csv")


def test_livecodebench(mathaudit, mirrored):
    file = mirrored("livecodebench", "performances_generation.json")
    done = mathaudit("cutoff", file, "--model", "DSCoder-33b-Ins", "--group", "leetcode")
    assert "from 53.7 on 79 leetcode tasks to 17.7 on 102" in " ".join(done.stdout.split())
    assert "higher before" in done.stdout
