import json
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy

from mathaudit import check_solution
from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.arithmetic.oracle import confirms
from mathaudit.text.arithmetic.steps import explanation_of
from mathaudit.text.arithmetic.typeset.spans import find_formulas

# Each holds with the first value in its brackets, and is wrong with the second.
PAIRS = r"""
$\sqrt{72} = ⟨6|4⟩\sqrt{2}$
$\frac{1}{\sqrt{3} - 1} = \frac{\sqrt3 ⟨+|-⟩ 1}{2}$
$\sqrt{7 + 4\sqrt{3}} = ⟨2|3⟩ + \sqrt{3}$
$\sqrt[3]{-54} = ⟨-3|3⟩\sqrt[3]{2}$
$27^{2/3} = ⟨9|18⟩$
$2^23^2 = \boxed{⟨36|32⟩}$
\(\frac{9!}{7!\,2!} = ⟨36|72⟩\)
$\tbinom{10}{4} = ⟨210|120⟩$
${9 \choose 2} 2^3 = ⟨288|278⟩$
$C(9, 3) = ⟨84|74⟩$
$\gcd(48,180) = ⟨12|6⟩$
$\text{lcm}(4, 6, 10) = ⟨60|120⟩$
$\log_4 8 = ⟨\frac32|\frac23⟩$
$\log_{10} 4 + \log_{10} 25 = ⟨2|3⟩$
$\ln 12 = 2\ln 2 + \ln ⟨3|4⟩$
$\lfloor \sqrt{50} \rfloor = ⟨7|8⟩$
$\left\lceil -\frac{7}{2} \right\rceil = ⟨-3|-4⟩$
$\lvert 3 - 4i \rvert = ⟨5|7⟩$
$(2 + i)(3 - 2i) = ⟨8|4⟩ - i$
$3^{100} \equiv ⟨4|2⟩ \pmod 7$
$38 \equiv ⟨-2|2⟩ \ (\text{mod } 5)$
$47 \bmod 6 = ⟨5|4⟩$
$212_3 = ⟨23|25⟩$
In base 8, $17_8 + 1_8 = ⟨20|21⟩_8$.
$\sum_{k=1}^{5} k^2 = ⟨55|50⟩$
$\prod_{i=2}^4 (1 - \frac1i) = \frac{1}{⟨4|3⟩}$
$1 + 2 + 3 + \cdots + 20 = ⟨210|200⟩$
$\cos 150^\circ = ⟨-|⟩\frac{\sqrt{3}}{2}$
$\tan \frac{\pi}{4} = ⟨1|2⟩$
$\frac{1}{3}\pi \cdot 3^2 \cdot 4 = ⟨12|36⟩\pi$
$0.1\overline{6} = \frac{1}{⟨6|7⟩}$
$(1, 2) + 2(3, 4) = (7, ⟨10|9⟩)$
$\frac{6 \pm \sqrt{20}}{2} = 3 \pm \sqrt{⟨5|10⟩}$
$\sqrt{10} ⟨>|<⟩ 3$
$2^{10} ⟨\ge|\le⟩ 10^3$
$\sqrt{2} \approx ⟨1.414|1.514⟩$
$5^2 \cdot 2 = ⟨50|55⟩ \text{ cm}^2$
\begin{align*} S &= 2^3 + 3! \\ &\quad + 1 \\ &= ⟨15|16⟩ \end{align*}
\begin{eqnarray*} 4! &=& 4 \cdot 6 \\ &=& ⟨24|28⟩ \end{eqnarray*}
\[ S = 2^3 + 4 \] Simplifying, \[ S = ⟨12|10⟩ \]
So $\frac{2^3}{12}$ simplifies to $\frac{2}{⟨3|5⟩}$.
Factoring, $x^2 - x - 6 = (x - 3)(x ⟨+|-⟩ 2)$.
$(a + 2b)^2 = a^2 + ⟨4|2⟩ab + 4b^2$
$f(x) = 2(x + 3) + x = 3x + ⟨6|3⟩$
\[ x^2 - 5x + 6 = 0 \] \[ (x - 2)(x ⟨-|+⟩ 3) = 0 \]
We have $3x + 4 = 19$. Solving for $x$ gives $x = ⟨5|6⟩$.
$\frac{12}{n} = 4 \Rightarrow ⟨3|4⟩ = n$
\begin{align*} 2(y + 1) &= 10 \\ y &= ⟨4|5⟩ \end{align*}
$n^2 - 3n + 2 = 10$, so $n^2 - 3n - ⟨8|12⟩ = 0$.
$(x - 2)(x + 3) = 0$, so $x = 2$ or $x = ⟨-3|3⟩$.
$1.234 \cdot 2.345 \approx ⟨2.894|2.994⟩$
Later, modulo 7, we need $2^3 \cdot 3 = ⟨24|25⟩$.
$2^{6} = \mathbf{6 ⟨4|5⟩}$
Since $3y = 21$, we have $y = ⟨7|6⟩$.
Expanding, $(a + b)^2 = a^2 ⟨+ 2ab|⟩ + b^2$.
Simplifying, $\frac{x^2 - 1}{x - 1} = x ⟨+|-⟩ 1$.
$2(a + b) = 3a + 8$. Simplifying, $2b = a + ⟨8|6⟩$.
"""

NEVER_WRONG = r"""
$\zeta(2) + 3 \cdot 4 = 5$
$3 \star 4 + 1 = 20$
$\int_0^1 2 + 3 = 4$
$2 + 3 = 1 \oplus 4$
$1 + 2 + \cdots + 64 = 127$
$\log 8 = 3 \log 2$ and $\log 100 = 2$
$\sin 30 = \frac12$
$\frac{\pi}{6} = 30^\circ$
$\cos^{-1}(-\frac14) \approx 104.48^\circ$
$1/2\sqrt{4} = 1$ and $1/2\sqrt{4} = \frac14$
$3^{-1} \equiv 5 \pmod 7$
$2^5 \cdot 1.5 = 4800 \text{ cm}$
Then $2^3 = 9$, a contradiction.
If $\sqrt{5} < 2$, we would be done.
Suppose for contradiction that it is so. Then $2^4 \equiv 1 \pmod 7$.
This gives $0 = 1$.
We must solve $(x + 1)^2 = x^2 + 25$.
Expanding, $(x + 2)(x + 3) = x^2 + 6x + 1$, so $x = 5$.
$AB^2 = (h - 2)^2 + 9 = (h - 4)^2 + 1$, so $h = 1$.
\begin{align*} x + y &= 7 \\ x - y &= 1 \end{align*}
\[ x - 3 = 0 \] \[ x + 1 = 0 \] \[ x = 3 \]
$x + 2 = 5 \quad \text{or} \quad x + 2 = -5$
Shift $y = 2(x - 1)^2$ to get $y = 2x^2$.
$f^{-1}(5) = 3$. Thus $f^{-1}(1) = 3$.
For each $a_i$ we need $2i + 1 = 5$.
The square of $2 + 1$ equals $9$.
The sum of the digits of $2^{10} = 7$.
The chance of a $6 = \frac{1}{2 \cdot 3}$.
A ratio of .$500 = \tfrac{1}{2}$ is even.
$2^2 \pi = (\frac{1}{2}) \text{Total Area}$
$100 \div 1.05^{14} = 100 \div 1.98 = 50.52$
It takes $2^2 \cdot 1.5 = \boxed{360}$ minutes.
[asy] real a = 2 + 3 = 6; [/asy] $x$
"""


def verdicts(solution, question=""):
    """Every wrong step is also explained, and confirmed by the oracle."""
    steps = read_steps(solution, question)
    for step in steps:
        assert 0 <= step.start < step.end <= len(solution)
        assert bool(step.reason) == (step.verdict in ("UNREAD", "REFUSED"))
        if step.verdict == "WRONG":
            assert confirms(step.witness, None if step.exact is None else str(step.exact)), step
            assert explanation_of(step, solution).fault
    return {step.verdict for step in steps}


@pytest.mark.parametrize("pair", PAIRS.strip().splitlines())
def test_the_right_value_holds_and_another_is_wrong(pair):
    right, wrong = (re.sub(r"⟨(.*)\|(.*)⟩", choice, pair) for choice in (r"\1", r"\2"))
    assert verdicts(right) - {"UNREAD"} in ({"EXACT"}, {"ROUNDED"})
    assert "WRONG" in verdicts(wrong)


@pytest.mark.parametrize("solution", NEVER_WRONG.strip().splitlines())
def test_what_may_be_right_is_not_wrong(solution):
    assert "WRONG" not in verdicts(solution)


def test_the_question_can_define_notation():
    solution = r"$[2.5] + [3.5] = 5$"
    assert verdicts(solution) == {"WRONG"}
    assert verdicts(solution, "Let $[x]$ denote the integer part of $x$.") == {"UNREAD"}


def test_the_competition_cases(shared):
    for line in (shared / "cases/reading-competition.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        found = verdicts(case["answer"], case.get("question", ""))
        assert ("WRONG" in found) == (case["verdict"] == "WRONG"), case
        assert case["verdict"] != "EXACT" or "EXACT" in found, case


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("It costs $5 + $3 = $8 and then $2.", []),
        ("5$ + 3$ = 8", []),
        ("He has $4, and 2 * $5 = 10$ more than $1", []),
        ("So $2 + 3 = 5$ and $x$.", ["2 + 3 = 5", "x"]),
        (r"Of $65 she spends \[ \$15 \] and keeps $\boxed{50}$.", [r" \$15 ", r"\boxed{50}"]),
    ],
)
def test_prices_are_not_formulas(text, formulas):
    assert [text[span.start : span.end] for span in find_formulas(text)] == formulas


def test_a_step_spans_its_box_and_only_plain_arithmetic_has_tokens():
    solution = r"So $3 \times 4 = \boxed{12}$ and $\sqrt{12} = \boxed{2\sqrt{3}}$."
    plain, radical = read_steps(solution)
    assert solution[plain.start : plain.end] == r"3 \times 4 = \boxed{12}" and plain.tokens == [3, "*", 4]
    assert solution[radical.start : radical.end] == r"\sqrt{12} = \boxed{2\sqrt{3}}"
    assert (radical.verdict, radical.exact, radical.tokens) == ("EXACT", None, ())


def test_sides_that_differ_in_the_fortieth_digit_are_told_apart():
    assert verdicts(r"$\sqrt{10^{40} + 1} > 10^{20}$") == {"EXACT"}
    assert verdicts(r"$\sqrt{10^{40} + 1} = 10^{20}$") == {"WRONG"}


def test_threads_agree():
    solutions = [re.sub(r"⟨(.*)\|(.*)⟩", r"\2", pair) for pair in PAIRS.strip().splitlines()]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read_steps, solutions)) == list(map(read_steps, solutions))


def expression(rng, depth):
    """A random expression, in LaTeX and in SymPy."""
    n, k = rng.randint(2, 12), rng.randint(2, 4)
    if not depth:
        return rng.choice(
            [
                (str(n), sympy.Integer(n)),
                (rf"\sqrt{{{n}}}", sympy.sqrt(n)),
                (f"{k}!", sympy.factorial(k)),
                (rf"\binom{{{n + 4}}}{{{k}}}", sympy.binomial(n + 4, k)),
                (rf"\gcd({n}, {6 * k})", sympy.gcd(n, 6 * k)),
                (rf"\log_{{{k}}}({k**n})", sympy.Integer(n)),
                (rf"\cos({30 * n}^\circ)", sympy.cos(sympy.pi * n / 6)),
                (r"\pi", sympy.pi),
            ]
        )
    (a, x), (b, y) = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    return rng.choice(
        [
            (f"{a} + {b}", x + y),
            (rf"{a} - \left({b}\right)", x - y),
            (rf"({a}) \cdot ({b})", x * y),
            (rf"\frac{{{a}}}{{{n}}}", x / n),
            (f"({a})^2", x**2),
        ]
    )


@pytest.mark.parametrize("seed", range(60))
def test_a_random_expression_has_the_value_that_sympy_gives_it(seed):
    text, value = expression(random.Random(seed), 2)
    value = sympy.expand(value)
    assert verdicts(rf"\[ {text} = {sympy.latex(value)} \]") == {"EXACT"}
    assert verdicts(rf"\[ {text} = {sympy.latex(value + sympy.sqrt(13))} \]") == {"WRONG"}
    assert verdicts(rf"\[ {text} < {sympy.latex(value - sympy.sqrt(13))} \]") == {"WRONG"}


@pytest.mark.parametrize("seed", range(20))
def test_a_random_expansion_holds_and_one_with_a_changed_term_is_wrong(seed):
    rng, x = random.Random(seed), sympy.Symbol("x")
    factors = [rng.randint(1, 3) * x + rng.randint(1, 9) for _ in range(rng.randint(2, 4))]
    product, expanded = "".join(f"({sympy.latex(f)})" for f in factors), sympy.expand(sympy.prod(factors))
    assert verdicts(f"Expanding, ${product} = {sympy.latex(expanded)}$.") == {"EXACT"}
    assert verdicts(f"Expanding, ${product} = {sympy.latex(expanded + x)}$.") == {"WRONG"}


PIECES = [
    *"0123 .,()[]{}^_!|+-*/=<&'xif",
    *r"\frac \sqrt \binom \log \sin \tan \gcd \pmod \equiv \approx \pm \pi \lfloor \rfloor \cdots".split(),
    *r"\boxed{ \text{cm} \\ ^\circ \% 1.5 0.\overline{3} \sum_{k=1}^{3} ^{-1} \begin{pmatrix} \ne".split(),
    *["12", "=", "=", "2", "x", "(1,2)", "$ so $"],
]


def test_any_formula_is_read_without_failing():
    rng = random.Random(0)
    for _ in range(3000):
        left, right = (" ".join(rng.choices(PIECES, k=rng.randint(1, 5))) for _ in range(2))
        verdicts(rf"\[{left} = {right}\]")


@pytest.mark.parametrize(
    "monster",
    [
        "9^{9^{9^9}} = 1",
        "(10^6)! = 1",
        "3" + "!" * 900 + " = 1",
        r"\binom{10^{100}}{10^{50}} = 1",
        r"\sum_{k=1}^{10^9} k = 1",
        r"\sum_{a=1}^{900} \sum_{b=1}^{900} 2 = 1",
        r"1 + 2 + 3 + \cdots + 999999999 = 1",
        r"(1 + \sqrt2 + \sqrt3 + \sqrt5)^{999} = (1 + \sqrt2 + \sqrt3 + \sqrt5)^{999}",
        r"\pi^{\pi^{\pi^{\pi^{\pi}}}} = 1",
        r"\sqrt{" * 400 + "2" + "}" * 400 + " = 3",
        "2" + "/2" * 450 + r" = \pi",
        r"\sin(10^{2000}) = 2",
        r"(\sqrt{1 + 10^{-30}}^{4000})^{4000} = (\sqrt{1 + 10^{-30}}^{4000})^{4000}",
        r"(x + 1)^{99999} = x + 2",
        r"\frac{1}{\sqrt{2}\sqrt{2} - 2} = 1",
    ],
    ids=lambda text: text[:20],
)
def test_a_formula_past_a_limit_costs_only_itself(monster):
    first, last = read_steps(rf"\[{monster}\] and \[2^2 = 5\]")
    assert (first.verdict, last.verdict) == ("UNREAD", "WRONG")


@pytest.mark.parametrize("degrees", [96, 3, 18, 42])
def test_an_angle_of_nested_radicals_is_not_multiplied_out(degrees):
    tangent = rf"\tan {degrees}^\circ"
    formula = rf"$\tan {degrees + 45}^\circ = \frac{{1 + {tangent}}}{{1 - {tangent}}}$"
    assert [step.verdict for step in check_solution(formula).steps] == ["UNREAD"]
