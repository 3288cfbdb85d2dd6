import pytest

import mathaudit
from mathaudit.errors import BadInput
from mathaudit.leakage.against import columns_in, problems_in, sources_in


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ("sums/test.jsonl roots/test.jsonl sums/train.csv", "sums:test roots:test sums:train"),
        ("sums_test.jsonl.gz Roots.json sums-train.csv", "sums:test Roots:test sums:train"),
        ("sums/main/test-00000-of-00001.parquet roots/data/dev/0000.parquet", "sums:test roots:dev"),
        ("a/sums/test.csv b/sums/test.csv", "a/sums/test.csv:test b/sums/test.csv:test"),
        ("test=sums/a_test.csv train=sums/train.csv test=roots/data.csv", "a:test sums:train roots:test"),
        ("sums=a.csv roots/train=b.csv org/roots/dev=c.csv", "sums:sums roots:train org/roots:dev"),
    ],
)
def test_files_are_named_by_their_paths_unless_named(arguments, names):
    assert [f"{source.benchmark}:{source.split}" for source in sources_in(arguments.split())] == names.split()


@pytest.fixture
def two(save, questions):
    """Two benchmarks that share a problem, under other columns and numbers."""
    return (
        save("sums/test.jsonl", [{"question": question} for question in questions[:3]]),
        save("roots/test.csv", [{"problem": question} for question in questions[2:6]]),
    )


def test_a_problem_of_two_benchmarks_is_a_hit_on_both(save, questions, two):
    corpus = save("corpus.jsonl", [{"text": questions[2]}, {"text": questions[4]}])
    scan = mathaudit.scan(corpus, two)
    hits = {(match.doc, match.benchmark, match.split, match.item) for match in scan.matches}
    assert hits == {(0, "sums", "test", 2), (0, "roots", "test", 0), (1, "roots", "test", 2)}
    assert [scan.summary.clean_items(benchmark=name) for name in ("sums", "roots")] == [[0, 1], [1, 3]]
    assert "(sums test): 1 of 3 items" in scan.summary.text()
    assert "(roots test): 2 of 4 items" in scan.summary.text()
    with pytest.raises(KeyError):
        scan.summary.clean_items()


def test_only_the_split_says_what_is_train(save, questions, two):
    against = {"train-like": {"test": two[0]}, "roots": {"test": two[1], "train": two[0]}}
    scan = mathaudit.scan(save("corpus.jsonl", [{"text": questions[0]}]), against)
    hits = {(match.benchmark, match.split, match.leak) for match in scan.matches}
    assert hits == {("train-like", "test", True), ("roots", "train", False)}
    assert scan.summary.leaked_items == 1


def test_a_benchmark_named_alone_keeps_that_name_as_its_split(save, questions, two):
    scan = mathaudit.scan(save("corpus.jsonl", [{"text": questions[0]}]), {"a": two[0], "b": two[1]})
    assert [(match.benchmark, match.split) for match in scan.matches] == [("a", "a")]
    assert scan.summary.clean_items("a") == scan.summary.clean_items(benchmark="a") == [1, 2]


@pytest.mark.parametrize(
    ("columns", "read"),
    [(["ask"], ["A", "B", "b"]), (["y=ask"], ["A", "B", "c"]), (["z=question", "ask"], ["A", "B", "c"])],
)
def test_each_benchmark_has_its_own_columns(save, columns, read):
    rows = {"x": {"question": "A"}, "y": {"ask": "B"}, "z": {"ask": "b", "question": "c"}}
    sources = sources_in([str(save(f"{name}.jsonl", [row])) for name, row in rows.items()])
    assert [problem.question for problem in problems_in(sources, columns_in(columns, sources))] == read


@pytest.mark.parametrize(("column", "cause"), [("ask", "no column 'ask'"), ({"x": "ask"}, "is called 'x'")])
def test_a_column_that_serves_no_benchmark_is_refused(two, column, cause):
    with pytest.raises(BadInput, match=cause):
        mathaudit.scan(two[0], two, question_column=column)


def test_a_rewording_is_a_hit_on_every_benchmark_that_holds_its_problem(test_split):
    corpus = test_split.with_name("reworded.jsonl")
    alone = [(match.doc, match.item, match.score) for match in mathaudit.scan(corpus, test_split).matches]
    names = "abcdefghijklmn"
    matches = mathaudit.scan(corpus, dict.fromkeys(names, test_split)).matches
    for name in names:
        assert [(m.doc, m.item, m.score) for m in matches if m.benchmark == name] == alone != []
