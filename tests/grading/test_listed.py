import pytest

from mathaudit.errors import BadInput
from mathaudit.grading.listed import ListedItems


def listed(saved, *names):
    pairs = (name.split(":") for name in names)
    rows = [{"item": at, "benchmark": name, "split": split} for at, (name, split) in enumerate(pairs)]
    return ListedItems(saved("items.jsonl", rows))


def test_each_benchmark_gets_its_own_items_however_its_name_is_spelled(saved):
    items = listed(saved, "Sums-500:test", "roots:test", "Sums-500:test")
    assert (items.of("sums_500"), items.of("roots")) == ({0, 2}, {1})
    with pytest.raises(BadInput, match="but not of 'sums'"):
        items.of("sums")


@pytest.mark.parametrize("names", [["a:dev"], ["a:test", "b:b"], ["a:test", "b:train"]])
def test_the_only_test_split_serves_a_log_of_another_name_with_a_notice(saved, capsys, names):
    assert listed(saved, *names).of("sums") == {0}
    assert "'a' are taken to be those of 'sums'" in capsys.readouterr().err
