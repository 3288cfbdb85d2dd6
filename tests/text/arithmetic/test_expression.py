import pytest
import sympy
from gmpy2 import mpq
from hypothesis import given
from hypothesis import strategies as st

from mathaudit import check_solution
from mathaudit.text.arithmetic.expression import MAX_DEPTH, MAX_TOKENS, evaluate
from mathaudit.text.arithmetic.oracle import confirms, sympy_value
from mathaudit.text.numbers import Unreadable, literal_value

# Each expression comes as it is printed, and in integers for the oracle.
numbers = st.builds(
    lambda digits, places: (
        f"{digits // 10**places}.{digits % 10**places:0{places}}" if places else str(digits),
        f"({digits}/{10**places})",
    ),
    st.integers(0, 10**9),
    st.integers(0, 3),
)
expressions = st.recursive(
    numbers,
    lambda parts: st.one_of(
        st.builds(
            lambda a, sign, b: (f"{a[0]} {sign} {b[0]}", f"{a[1]}{sign}{b[1]}"),
            parts,
            st.sampled_from("+-*/"),
            parts,
        ),
        parts.map(lambda a: (f"({a[0]})", f"({a[1]})")),
        parts.map(lambda a: (f"(-{a[0]})", f"(-{a[1]})")),
    ),
    max_leaves=10,
)


@given(expressions, st.integers(-50, 50))
def test_annotations_and_prose_agree_with_sympy(expression, offset):
    printed, integers = expression
    expected = sympy_value(integers)
    result = expected + offset if expected.is_Rational else 1
    steps = check_solution(f"So ({printed}) * 1 = <<{printed}={result}>>{result} in all.").steps
    assert len(steps) == 2
    for step in steps:
        if step.exact is None:
            assert "0" in printed and "/" in printed
        else:
            assert sympy.Rational(str(step.exact)) == expected
            assert step.verdict == ("WRONG" if offset else "EXACT")
            assert not offset or confirms(step.witness, str(step.exact))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,234", 1234),
        ("$-3.50", mpq(-7, 2)),
        ("-$2", -2),
        ("3/4", mpq(3, 4)),
        (" 12% ", mpq(3, 25)),
        ("007", 7),
    ],
)
def test_literals(text, value):
    assert literal_value(text) == value


@pytest.mark.parametrize("text", ["", "1,23", "1/0", "1e5", "²", "٣", "1 2", "9" * 101])
def test_other_text_is_no_literal(text):
    with pytest.raises(Unreadable):
        literal_value(text)


def test_limits():
    one = mpq(1)
    assert evaluate(["("] * MAX_DEPTH + [one] + [")"] * MAX_DEPTH) == 1
    with pytest.raises(Unreadable, match="nested"):
        evaluate(["("] * (MAX_DEPTH + 1) + [one] + [")"] * (MAX_DEPTH + 1))
    with pytest.raises(Unreadable, match="parts"):
        evaluate([one, "+"] * MAX_TOKENS + [one])


@pytest.mark.parametrize(
    ("witness", "exact"), [("2 + 2 != 4", "4"), ("2 + 2 != 5", "3"), ("1 / 0 != 5", "3")]
)
def test_the_oracle_rejects_a_false_witness(witness, exact):
    assert not confirms(witness, exact)


def test_the_oracle_runs_nothing():
    with pytest.raises(ValueError, match="not arithmetic"):
        sympy_value("print(1)")
