import pytest
from gmpy2 import mpq

from mathaudit import check_solution
from mathaudit.keys.calculations import calculations_of, links_of, unused_results
from mathaudit.text.mentions import mentions_in


def calculations(solution):
    return calculations_of(check_solution(solution).steps)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("$1,250.50 and 12 000 and 3{,}400", ["1250.5", 12000, 3400]),
        ("Twenty-five cats, two hundred and six dogs", [25, 206]),
        ("one thousand two hundred pears, three dozen figs", [1200, 36]),
        ("two-thirds of it, half of it, twice that", ["2/3", "1/2", 2]),
        ("2 1/2 cups, 15%, 1.5 million", ["5/2", "0.15", 1500000]),
        ("someone often weighs it", []),
        ("9" * 200, []),
    ],
)
def test_numbers_are_read_in_digits_and_words(text, values):
    assert [mention.value for mention in mentions_in(text)] == list(map(mpq, values))


def test_each_operand_gets_its_likeliest_source():
    question = "A kiln fires eighteen pots an hour, and 20% crack."
    chain = calculations("18 * 24 = <<18*24=432>>432 pots. Then 432 * 0.8 + 77 = 422.6")
    links = links_of(list(mentions_in(question)), chain)
    assert [[link.source for link in row] for row in links] == [
        ["question", "constant"],
        ["result", "question", "none"],
    ]
    (mention,) = links[0][0].mentions
    assert question[mention.start : mention.end] == "eighteen"
    assert links[1][0].result == 0


def test_an_operand_with_two_sources_is_ambiguous():
    given = list(mentions_in("Take 9, 36 and 45."))
    _, (first, second) = links_of(given, calculations("<<9+36=45>>45, <<45*9=405>>405"))
    assert first.is_ambiguous
    assert not second.is_ambiguous


def test_a_result_is_used_by_a_later_step_or_the_answer():
    chain = calculations("<<6*7=42>>42, <<8*9=72>>72, <<42+1=43>>43")
    assert unused_results(chain, mpq(43)) == [1]
