import pytest

from mathaudit.config.loading import load_settings
from mathaudit.config.repin import rows_of
from mathaudit.errors import BadInput

BROKEN = '{"text": "One.", "answer": "1"}\n{broken\n{"text": "Three.", "answer": "3"}\n'
SAMPLE = load_settings({"extends": "sample"})


@pytest.mark.parametrize("reference", SAMPLE.files())
def test_each_count_is_the_one_that_the_sample_builds_with(checkout, reference):
    pin = SAMPLE.sources["sample"].pin(*reference.split("/"))
    assert rows_of(checkout / "config/sample" / pin.path, reference, SAMPLE) == pin.rows


@pytest.mark.parametrize(
    ("reference", "name", "content", "rows"),
    [
        ("sample/corpus", "a.jsonl", BROKEN, 3),
        ("sample/corpus", "a.csv", "Crawl\n\nid,text\n1,One.\n", 1),
        ("sample/candidates", "a.csv", "Twins\n\nid,question\n1,How many?\n", 1),
        ("sample/differences", "a.csv", "wren,0.1\nheron,0.2\n", 2),
        ("sample/differences", "a.csv", "model,gap\nwren,0.1\nheron,0.2\n", 2),
        ("sample/loglikelihoods", "a.tsv", "wren\t-0.6\nheron\t-0.7\n", 2),
    ],
)
def test_a_file_is_counted_as_its_part_reads_it(tmp_path, reference, name, content, rows):
    (tmp_path / name).write_text(content)
    assert rows_of(tmp_path / name, reference, SAMPLE) == rows


@pytest.mark.parametrize("reference", ["sample/train", "sample/reworded"])
def test_a_row_that_would_stop_the_build_is_refused(tmp_path, reference):
    (tmp_path / "a.jsonl").write_text(BROKEN)
    with pytest.raises(BadInput, match="line 2"):
        rows_of(tmp_path / "a.jsonl", reference, SAMPLE)


@pytest.mark.parametrize("order", [None, "dmy", "mdy", "ymd"])
def test_scores_inside_one_json_object_count_one_by_one(mirrored, order):
    file = mirrored("livecodebench", "performances_generation.json")
    settings = load_settings({"robustness": {"cutoff": {"scores": {"LiveCodeBench": {"date_order": order}}}}})
    assert rows_of(file, "livecodebench/generation", settings) == file.read_text().count('"question_id"')
