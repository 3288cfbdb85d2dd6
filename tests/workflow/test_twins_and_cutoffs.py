def test_the_sample_finds_its_planted_edge(sample_build):
    verdicts = {row["model"]: row["verdict"] for row in sample_build.table("cutoff_scores")}
    assert [model for model, verdict in verdicts.items() if verdict == "higher before"] == ["heron"]
    assert len(sample_build.table("matched_items")) == 14
    report = (sample_build.results / "report.md").read_text(encoding="utf-8")
    for said in (
        "Of 4 models tested on quizzes, 1 scores",
        "The baseline is beaten",
        "With 14 items against 28",
    ):
        assert said in report
    assert "figures/twin_measures.svg" in report
    assert "figures/cutoff_scores.svg" in report
