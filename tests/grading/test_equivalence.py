import json
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from mathaudit.grading.equivalence import canonical, compare
from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.values import plain_value


def pairs(table):
    """Each line is a gold and its answers, parted by `¦`."""
    rows = [line.split(" ¦ ") for line in table.strip().splitlines()]
    return [(gold, answer) for gold, *answers in rows for answer in answers]


EQUAL = r"""
18 ¦ $18.00 ¦ \$18 ¦ **18** ¦ \(18\). ¦ 18 eggs ¦ eighteen ¦ x = 18 ¦ \text{18} ¦ 18\text{ m} ¦ 18cm^2 ¦ 18 m
18 ¦ 18\,\mathrm{cm}^2 ¦ 18th ¦ 18^{\text{th}} ¦ (18) ¦ 36/2 = 18 ¦ a + b = 18 ¦ 18°C ¦ 18 miles per hour
18 ¦ 2(9) ¦ 2 x 9 ¦ 2*3**2 ¦ １８ ¦ 18 (dollars) ¦ 18 dollars a day ¦ \{18\} ¦ €18 ¦ $18/hour ¦ 18 T-shirts
1500000 ¦ 1.5 million ¦ 1,500,000 ¦ 1{,}500{,}000 ¦ 1 500 000 ¦ 1.5e6 ¦ 1.5 \times 10^6 ¦ x = 1,500,000
1500000 ¦ one million five hundred thousand ¦ \$1,\!500,\!000 ¦ $1.5 million dollars ¦ 1,500,000 people
-6 ¦ −6 ¦ -$6 ¦ negative six ¦ - 6 ¦ \sqrt[3]{-216}
35 ¦ 35% ¦ 35\% ¦ 35 percent ¦ 35% of the class
35\% ¦ 0.35 ¦ 35 ¦ \frac{7}{20}
24 ¦ 2 dozen ¦ 4! ¦ \binom{24}{1} ¦ \sum_{i=1}^{3} 4i ¦ \gcd(48,72) ¦ \int_0^2 12x dx ¦ \lfloor 24.5 \rfloor
\frac{15}{4} ¦ 3 3/4 ¦ 3\frac34 ¦ 3¾ ¦ 3.75 ¦ 15:4 ¦ \dfrac{30}{8} ¦ 3 \frac{3}{4} \text{ cups}
\frac13 ¦ 0.333333 ¦ 0.3333 ¦ 0.\overline{3} ¦ one third ¦ 33\frac13\% ¦ 3^{-1} ¦ 33.33%
2/3 ¦ 0.666666 ¦ 0.666667
85.71 ¦ 600/7
1.41 ¦ \sqrt2
\frac{\pi}{3} ¦ pi/3 ¦ π/3 ¦ 60^\circ ¦ \frac\pi3 ¦ 1.047198 ¦ \arccos(1/2) ¦ 1/3 pi ¦ \frac{\pi}{3} radians
6\sqrt{3} ¦ 6\sqrt(3) ¦ 6√3 ¦ sqrt(108) ¦ 6*3^(1/2) ¦ 6\sqrt3 \text{ cm}^2 ¦ 6sqrt3 ¦ 12\sin 60^\circ
sqrt(1/2)*7 ¦ sqrt(0.5)*7
1+\sqrt2 ¦ \sqrt{3+2\sqrt2} ¦ \frac{1}{\sqrt2-1} ¦ 1 + \sqrt2 \approx 2.4
0 ¦ \sqrt{3+2\sqrt2}-1-\sqrt2 ¦ e^{i\pi}+1 ¦ \ln 6 - \ln 2 - \ln 3
2i ¦ (1+i)^2 ¦ \sqrt{-4}
k = 1 ¦ 1 ¦ k=2/2
x+3y-5=0 ¦ 2x+6y=10 ¦ y = \frac{5-x}{3}
y = 2x+3 ¦ 3+2x ¦ 2x - y + 3 = 0 ¦ f(x) = 2x + 3
f(x) = x^2+x ¦ f(t) = t(t+1) ¦ x²+x
\sin 2x ¦ 2 \sin x \cos x ¦ 2sin(x)cos(x)
\frac{n(n+1)}{2} ¦ \binom{n+1}{2} ¦ 0.5n^2+0.5n
ad - bc ¦ da - cb
\gamma + 1 ¦ 1 + \gamma
(3, 8) ¦ \left(3,\frac{16}{2}\right) ¦ 3 < x < 8 ¦ x = 3, y = 8 ¦ y = 8, x = 3 ¦ (x, y) = (3, 8) ¦ 3, 8
(3, 8) ¦ x > 3 \text{ and } x < 8 ¦ (3,5] \cup (4,8) ¦ \{x \mid 8 > x > 3\} ¦ x \in (3,8) ¦ x > 3, x < 8
(-\infty,2)\cup(2,\infty) ¦ x \neq 2 ¦ \mathbb{R} \setminus \{2\} ¦ x<2 or x>2 ¦ (2, inf) U (-inf, 2)
(-\infty, \infty) ¦ \mathbb{R} ¦ \text{all real numbers}
[\sqrt2, \infty) ¦ x ≥ √2 ¦ x >= 2^{1/2}
y < 2x ¦ 4x > 2y
\pm 12 ¦ 12, -12 ¦ x = -12 or x = 12 ¦ \{12, -12\} ¦ x = ±12
\frac{1\pm\sqrt5}{2} ¦ \frac{1-\sqrt5}{2}, \frac12+\frac{\sqrt5}{2}
16 \text{ and } 81 ¦ 81, 16 ¦ 16,81
a=1, b=2 ¦ b=2, a=1
\emptyset ¦ \{\} ¦ \text{no solution}
\begin{pmatrix}4\\9\end{pmatrix} ¦ (4,9) ¦ \begin{bmatrix} 2^2 \\ 9 \\ \end{bmatrix} ¦ \langle 4, 9 \rangle
\begin{pmatrix}1/2&1\\0&2\end{pmatrix} ¦ \frac12\begin{pmatrix}1&2\\0&4\end{pmatrix} ¦ [[0.5,1],[0,2]]
4:30 \text{ p.m.} ¦ 4:30 PM ¦ 16:30 ¦ 4:30
3 ¦ 3 pm ¦ 3:00 PM ¦ 3 quarters ¦ \log_2 8
x<1 \text{ or } x>3 ¦ x<1, x>3
7 ¦ 007 ¦ 7 TVs ¦ 7 cab rides ¦ 7 one-dollar bills ¦ 7 years older than Bo
30,150 ¦ 150, 30 ¦ 30150
10 ¦ 010 ¦ 010.0 cm
221_3 ¦ 221_{3} ¦ 221 ¦ 221 (base 3) ¦ 221₃
\text{(C)} ¦ C ¦ (C) ¦ \textbf{(C)}\ 12 ¦ c
\text{east} ¦ East ¦ east.
10^{10^{10}}+1 ¦ 1+10^{10000000000}
2^{2005} ¦ 2 \cdot 4^{1002}
"""
DIFFERENT = r"""
18 ¦ 17.999 ¦ 18.4 ¦ -18 ¦ 18x ¦ 18\pi ¦ 18 pi ¦ 18 or 19 ¦ 18 or more ¦ 18 squared ¦ 18 thousand ¦ 18! ¦ 18i
18 ¦ x > 18 ¦ 9(9) ¦ 9 9 ¦ 18 xy ¦ less than 18 ¦ 18 and a half ¦ 18.000001 ¦ 18 + 10^{-500} ¦ 2x = 18
7 ¦ 6.8 ¦ \sqrt{49.0001}
1/3 ¦ 0.3 ¦ 0.33 ¦ 0.333334 ¦ 0.3334
250000 ¦ 250003
46 ¦ 46.50
2.50 ¦ 2.504
33/4 ¦ 3 3/4
3 ¦ 3 3/4 ¦ 3:30 pm
6 ¦ 6\sqrt(3)
35\% ¦ 0.35\% ¦ 3.5
5 cm ¦ 5 \text{ m}
\frac{1}{3^{70}} ¦ \frac{1}{3^{71}} ¦ 0
e^{-1000} ¦ e^{-1001} ¦ 0
10^{200} ¦ \sqrt{10^{400}+1}
\pi ¦ 3.14 ¦ 22/7
x+3y-5=0 ¦ 2x-y+9=0 ¦ 0 ¦ x+3y-5 ¦ 0 = 0
0 ¦ 2x-y+9=0
x^2+y^2=25 ¦ 25
x = 3 ¦ y = 3
y < 2x ¦ y > 2x ¦ y \le 2x
|x| ¦ x
|xy| ¦ xy
\sqrt{x^2} ¦ x
(3, 8) ¦ (8, 3) ¦ [3, 8] ¦ [3, 8) ¦ 8, 3 ¦ \{3, 8\} ¦ 3 \le x < 8 ¦ (3, 8, 1) ¦ x = 3 or x = 8
(8, 3) ¦ \emptyset ¦ \{8, 3\}
\pm 12 ¦ 12 ¦ 12, 12
16 \text{ and } 81 ¦ 81 ¦ 16, 81, 1
a=1, b=2 ¦ a=2, b=1
\begin{pmatrix}1&2\\3&4\end{pmatrix} ¦ \begin{pmatrix}1&3\\2&4\end{pmatrix} ¦ (1,2,3,4)
4:30 \text{ p.m.} ¦ 4:30 am ¦ 2:15
4:30 ¦ 2:15
221_3 ¦ 221_4 ¦ 25
\text{(C)} ¦ (D) ¦ (C) or (D)
\text{east} ¦ seat ¦ west
\infty ¦ -\infty ¦ 1/0
12 ¦ 9^{9^{9^{9}}} ¦ (10^{9})! ¦ \binom{10^{12}}{10^{9}} ¦ 1e999999999 ¦ 1E999999999+1 ¦ 9^9^9^9
12 ¦ e^{e^{e^{99}}} ¦ \Gamma(10^{9})
10^{10^{10}} ¦ 10^{10^{11}}
"""


@pytest.mark.parametrize(("gold", "answer"), pairs(EQUAL))
def test_equal(gold, answer):
    assert compare(gold, answer).outcome is Outcome.CORRECT


@pytest.mark.parametrize(("gold", "answer"), pairs(DIFFERENT))
def test_different(gold, answer):
    assert compare(gold, answer).outcome is Outcome.WRONG


@pytest.mark.parametrize("gold", ["", "$ $", r"\frac{1}{", r"\nosuchcommand{2}", "1" * 3000])
def test_a_gold_that_cannot_be_read_is_not_held_against_the_answer(gold):
    assert compare(gold, "2").outcome is Outcome.UNREADABLE_GOLD


@pytest.mark.parametrize("answer", ["1+" * 1500 + "1", "(" * 50 + "2" + ")" * 50])
def test_answers_past_the_limits_are_refused(answer):
    grade = compare("2", answer)
    assert grade.outcome is Outcome.WRONG
    assert "nested deeper" in grade.reason


@pytest.mark.parametrize(
    ("gold", "answer"),
    [
        ("x=(" * 19 + "1" + ")" * 19, "x=(" * 19 + "2" + ")" * 19),
        ("1", "ab" * 500 + "+1=2"),
        ("1", "1e9999 million"),
    ],
    ids=["nested equations", "long name", "long number"],
)
def test_awkward_text_within_the_limits_is_compared(gold, answer):
    assert compare(gold, answer).outcome is Outcome.WRONG


def test_python_in_an_answer_is_not_run(tmp_path):
    assert not compare("2", f"open('{tmp_path}/made', 'w')")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "value"),
    [("$1,250.50", "2501/2"), ("35%", "35"), ("eleven cats", "11"), (r"-2\frac12", "-5/2"), ("0.1", "1/10")],
)
def test_plain_value(text, value):
    assert plain_value(text) == Fraction(value)


@pytest.mark.parametrize("text", ["", "east", "1/0", "2, 3", r"2\pi", "3 or 4", "1,23"])
def test_what_is_no_plain_number(text):
    assert plain_value(text) is None


def test_votes_fall_together_only_when_equal():
    groups = [
        ["0.5", "1/2", r"$\dfrac12$", "x = .50", "one half"],
        ["1000", "$1,000.", "1000 eggs"],
        [r"2\sqrt{3}", r"$2 \sqrt{3}$ cm"],
        ["East", r"\text{east}"],
        ["3 pm", "3 P.M."],
        ["3 am"],
        ["3 3/4"],
        ["33/4"],
    ]
    keys = [set(map(canonical, group)) for group in groups]
    assert [len(each) for each in keys] == [1] * len(groups)
    assert len(set().union(*keys)) == len(groups)


def test_fractions_agree_with_exact_arithmetic():
    random = Random(1)
    for _ in range(500):
        a, b, c, d = (random.randint(1, 6) for _ in range(4))
        assert compare(rf"\frac{{{a}}}{{{b}}}", f"{c}/{d}").correct == (a * d == b * c)


def test_polynomials_agree_with_their_expansions():
    random = Random(2)
    for _ in range(25):
        a, b, slip = random.randint(-9, 9), random.randint(-9, 9), random.randint(0, 1)
        assert compare(f"(x{a:+})(x{b:+})", f"x^2{a + b:+}x{a * b + slip:+}").correct == (not slip)


def test_any_text_gets_a_verdict_and_equals_itself():
    random = Random(3)
    symbols = r"1 2.5 x - + / ^ _ , = < ( ) [ ] { } \{ \} \frac \sqrt \pm \cup \text{ % ° or cm ½ \in | :"
    pieces = symbols.split()
    for _ in range(400):
        first, second = ("".join(random.choices([*pieces, " "], k=random.randint(1, 7))) for _ in range(2))
        assert compare(first, second).reason
        assert compare(f"{first}7", f"{first}7").correct
        assert isinstance(canonical(first), str)


def test_plain_numbers_need_no_sympy_and_no_process():
    script = (
        "import subprocess, sys; from mathaudit.grading.equivalence import compare; subprocess.Popen = None;"
        "assert compare('1/2', '50%') and not compare('(1, 2)', '(2, 1)'); assert 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_hard_equivalents(shared):
    lines = (shared / "samples/hardverify-even.jsonl").read_text().splitlines()
    rows = [json.loads(line) for line in lines]
    assert sum(compare(row["ground_truth"], row["fn_output"]).correct for row in rows) >= 92
    assert sum(compare(row["ground_truth"], row["tn_output"]).correct for row in rows) <= 1
