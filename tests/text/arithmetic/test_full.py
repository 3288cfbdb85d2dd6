import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.arithmetic.oracle import confirms, sympy_value
from mathaudit.text.arithmetic.steps import Reason, explanation_of

# Each holds with the first value in its last brackets, and is wrong with the second.
PAIRS = r"""
He has 7 red pens + 5 blue pens = ⟨12|13⟩ pens.
$9/hour * 6 hours = $⟨54|56⟩
$9 per hour × 6 hours = $⟨54|64⟩.
3 hours a day x 4 days = ⟨12|14⟩ hours
5 days/week * 3 hours/day = ⟨15|16⟩ hours/week
90 km ÷ 45 km/h = ⟨2|3⟩ h
60 mph * 3 hours = ⟨180|160⟩ miles
12 m + 7 m = ⟨19|20⟩ m
12m + 7m = ⟨19|20⟩m
4 ft. + 5 ft. = ⟨9|10⟩ ft.
6 cm * 4 cm = ⟨24|26⟩ cm^2
48 cm² / 6 cm = ⟨8|7⟩ cm
$5 for the hat + $3 for the scarf = $⟨8|9⟩
8 (cats) + 3 (dogs) = ⟨11|12⟩ pets
First, 4 + 9 = ⟨13|14⟩, and we are done.
(so 4 + 9 = ⟨13|14⟩)
1) 4 + 9 = ⟨13|14⟩
2. 4 + 9 = ⟨13|14⟩
* 4 + 9 = ⟨13|14⟩
Step 2: 4 + 9 = ⟨13|14⟩
Day 2: 4 + 9 = ⟨13|14⟩
| Apples | 4 * 9 = ⟨36|38⟩ |
### Total: `4 * 9 = ⟨36|38⟩`
**4 × 9 = ⟨36|38⟩**
*Total:* 4 × 9 = *⟨36|38⟩*
4x9=⟨36|38⟩
4 · 9 = ⟨36|38⟩
7 times 8 equals ⟨56|54⟩.
20 apples minus 6 apples = ⟨14|15⟩ apples
30% of 90 = ⟨27|28⟩
30 percent of the 90 pupils = ⟨27|28⟩ pupils
2/5 of 45 = ⟨18|19⟩
3/4 of $20 = $⟨15|16⟩
$80 - 25% of $80 = $⟨60|55⟩
$80 + 25% = $⟨100|110⟩
9/36 * 100 = ⟨25|35⟩%
9/36 * 100% = ⟨25|35⟩%
100% - 35% = ⟨65|75⟩%
2(3 + 4)(5) = ⟨70|60⟩
[2 + 3] * 4 = ⟨20|21⟩
1½ + 2¼ = ⟨3¾|3¼⟩
2 and 1/2 * 4 = ⟨10|9⟩
6 / 1/3 = ⟨18|17⟩
2**5 = ⟨32|10⟩
5² + 2³ = ⟨33|31⟩
2^(1+2) = ⟨8|6⟩
17 // 5 = ⟨3|4⟩
That is 4 - 3 = ⟨1|12⟩.
6 + 4 / 2 = ⟨8|5⟩
25 + 40 + 35 = ⟨100|102⟩
B = (-4 - 7 + 6) = ⟨-5|-3⟩.
A = (2 - -5 - 8) = (2 + 5 ⟨-|+⟩ 8)
A = (9 + 27 - 2) = (⟨36|34⟩ - 2)
So 7 - -2 - 4 = 3 + 4 - 2 = 7 - -2 ⟨-|+⟩ 4
there are 15-27=⟨-12|12⟩ cups
2⁵ + 10⁻¹ = ⟨32.1|33.1⟩
The letters have 6! = ⟨720|620⟩ orders.
7!/(2!5!) = ⟨21|42⟩
3! x 2! = ⟨12|6⟩
5 x 4 x 3 x 2 x 1 = ⟨5|6⟩! ways
5 * 4 * 3 * 2 = 5 * ⟨4|3⟩! Ways.
She has 6 * 7 = ⟨42|44⟩! What a lot.
180° - 32.2° = 147° ⟨48|28⟩'
90° - 27°15' = ⟨62|63⟩°45'
10° 30' 36" * 2 = ⟨21.02|22.02⟩°
59 / 7 = 8 R ⟨3|4⟩ cards
83 ÷ 9 = 9 r. ⟨2|5⟩
71 / 4 = 17, remainder = ⟨3|1⟩
84 = 7x⏎⟨12|14⟩ = x
So 96 = 8k, which gives ⟨12|14⟩ = k.
30 = 2x + 6⏎24 = 2x⏎⟨12|11⟩ = x
We multiply 6 by 8 and get ⟨48|46⟩.
The product of 14 and 12 is ⟨168|158⟩.
Subtracting $15$ from $40$ gives $⟨25|35⟩$.
Dividing \(84\) by \(7\) yields \(⟨12|14⟩\).
The sum of 3, 4, and 5 is ⟨12|13⟩.
The difference between 12 and 30 is ⟨18|28⟩.
The quotient of 84 and 7 is ⟨12|10⟩.
Adding 17 to 25, we get ⟨42|43⟩ apples.
When 72 is divided by 8, the result is ⟨9|7⟩.
Multiplying -3 by 4 results in ⟨-12|12⟩.
Taking 15 away from 40 leaves ⟨25|35⟩.
Next, add $1,200 and $50 to get $⟨1,250|1,350⟩.
12 squared is ⟨144|124⟩.
-5 + 3 = ⟨-2|2⟩
4 − 9 = ⟨−5|−6⟩
€12 + €5 = €⟨17|18⟩
12€ + 5€ = ⟨17|18⟩€
£3.50 × 4 = £⟨14.00|15.00⟩
₹1,200 + ₹300 = ₹⟨1,500|1,600⟩
1 200 000 / 4 = ⟨300 000|400 000⟩
2 hours + 30 minutes = ⟨150|32⟩ minutes
2 hours + 30 minutes = ⟨2.5|3.5⟩ hours
5 feet + 4 inches = ⟨64|54⟩ inches
$2 + 50 cents = $⟨2.50|3.50⟩
2 hours * 60 minutes/hour = ⟨120|130⟩ minutes
1 hour 20 minutes + 50 minutes = ⟨2 hours 10|2 hours 20⟩ minutes
3 dozen + 2 dozen = ⟨5|6⟩ dozen
$1.5 million + $2 million = $⟨3.5|4.5⟩ million
11:30 + 2 hours = ⟨1:30|2:30⟩
9:15 am + 50 minutes = ⟨10:05|9:55⟩ am
3 pm + 4 hours = ⟨7|8⟩ pm
4:10 - 2:40 = ⟨90|80⟩ minutes
47 / 5 = 9 remainder ⟨2|3⟩
47 ÷ 5 = 9 R⟨2|3⟩
100 / 3 ≈ ⟨33.3|43.3⟩
100 / 7 = about ⟨14|19⟩
200 / 3 = ⟨66.66|67.66⟩
10 / 3 = ⟨3.3333333333333335|3.4333333333333335⟩
10 + 5 = ⟨15|16⟩ + 3
Total = 3 * 4 + 5 = 12 + 5 = ⟨17|18⟩
$7 \times 12 = ⟨84|74⟩$
$$\dfrac{18 + 6}{4} = ⟨6|7⟩$$
\(\frac{\frac{1}{2}}{4} = \frac{1}{⟨8|6⟩}\)
\(2\frac{1}{2} \cdot 4 = ⟨10|4⟩\)
\(\$1{,}200 \div 4 = \$⟨300|350⟩\)
\(20\% \times 50 = \boxed{⟨10|12⟩}\)
\(\left(3 + 4\right)^{2} = \mathbf{⟨49|48⟩}\)
\[ 6 \, \text{m} \times 4 \, \text{m} = ⟨24|28⟩ \, \text{m}^2 \]
\[ \frac{120 \text{ miles}}{3 \text{ hours}} = ⟨40|45⟩ \text{ mph} \]
\begin{align*} T &= 3 \times 4 + 5 \\ &= ⟨17|18⟩ \end{align*}
Total = 3 * 4 + 5⏎      = ⟨17|18⟩
3x + 5 = 20⏎3x = ⟨15|25⟩
3x + 5 = 20, so x = ⟨5|6⟩.
2(y - 1) = y + 4⏎2y - 2 = y + 4⏎y = ⟨6|2⟩
x + 2x = 36⏎Combining terms: ⟨3|4⟩x = 36
\[ 5k = 45 \] \[ k = \frac{45}{5} = ⟨9|8⟩ \]
120/t = 4⏎t = ⟨30|480⟩
x/2 = 8⏎x/2 * 2 = 8 * 2⏎x = ⟨16|4⟩
3x = 10⏎x = ⟨3.33|4.33⟩
So 20% of 150 is ⟨30|35⟩.
8:00 a.m. + 2 hours = ⟨10:00|11:00⟩ a.m.
25 cents * 12 = $⟨3|4⟩
150 minutes / 60 = ⟨2.5|3.5⟩ hours
60 miles per hour * 30 minutes = ⟨30|40⟩ miles
15 minutes/call * 30 calls/month = ⟨450|460⟩ minutes
2 * 7 = ⟨14|15⟩ billion miles
23 slices x $4 = $⟨92|184⟩
1200 miles / 400 miles = ⟨3|6⟩ stops
10 old tickets - 5 lost tickets = ⟨5|15⟩ tickets
10 (from Monday) + 18 (from today) = ⟨28|68⟩ pages
2 pairs/month * 12 months = ⟨24|25⟩ pairs
The price rose by 30/100 * $4000 = $⟨1200|1300⟩
10 T-shirts * $8/T-shirt = $⟨80|90⟩
15 cars * $4/car = $⟨60|66⟩
240 + 200 = ⟨440|450⟩ M&Ms
16 - 4 = ⟨12|22⟩GB
4 + 9 = ⟨13|14⟩. 2 + 2 = 4
2 * 3 = 6, 2 * 5 * 7 = ⟨70|80⟩, 2 * 4 = 8
Of 2.500 kg, 4 + 9 = ⟨13|14⟩ are left, 1 + 1 = 2
72°F - 15°F = ⟨57|67⟩°F
12 ＋ 8 ＝ ⟨20|22⟩
\(5 \, \text{hours} \times 12 \, \frac{\text{dollars}}{\text{hour}} = ⟨60|70⟩\)
\(\left\lceil \frac{50}{8} \right\rceil = ⟨7|6⟩\)
\(\lfloor 50 / 8 \rfloor = ⟨6|7⟩\)
Total cost = 12 * 4⏎Total cost = ⟨48|46⟩
\[ \text{Total} = 12 \times 4 \]⏎\[ \text{Total} = ⟨48|46⟩ \]
So y >= 90 - 26⏎So y >= ⟨64|54⟩
x = 3 * 12⏎x = ⟨36|37⟩
2x + 3 = 11 => 2x = 8 => x = ⟨4|5⟩
<<7//2=⟨3|4⟩>>
<<2^3=⟨8|6⟩>>
<<1,000*2=⟨2000|3000⟩>>
"""

NEVER_WRONG = r"""
In week 2 + 5 = 25 laps
Week 1 + Week 2 = 70 hours
Tank 2 * 3 = 60 litres
Visitors aged 5-10 = 30
Sales in 2019-2020 = 50 - 20
Shift 1 - 5 * 3 = 15
He bought 3 boxes of 4 + 2 = 14 eggs.
Half of 10 + 2 = 7
twice the 5 + 2 = 12
The average of 4 + 6 = 5
3 more than 2 * 4 = 11
the total - 5 * 2 = 10
2 * age + 5 = 25
20% of the price + 5 = 25
2 adults + 3 children = $31
2xy + 3 = 15
2x-y + 3 = 15
2(width) + 10 = 30
30 * 4 = 2 hours
2 weeks * 8 hours = 80 hours
60 miles per hour * 30 minutes = 30 miles
2 dozen + 3 = 27
2 quarters + 3 dimes = 80 cents
3 kg + 2 pounds = 3.9 kg
5 / 2 = 2 and a half
2 * 6 = 3 packs of 4
2 / 8 = 1 out of 4
53 / 8 = 7 vans
53 / 8 = 6, rounded down
0.33 * 900 = 300
2,5 * 2 = 5
1.5e3 * 2 = 3000
2 * 3 = 6 + 4 * 5 = 20
5 + 3 = 2 * 8 = 16
Is 5 + 3 = 9? No.
Then 5 + 3 = 9, which is false.
17 + 9 = 2 (mod 24)
5! / 3! = 20
3 * 4 = 4 + 2 * 2^2
2 * 3π = 6π
√16 + 2 * 3 = 10
\(\lceil 53 / 8 \rceil = 7\)
\(\binom{5}{2} + 2 \cdot 3 = 16\)
\(\log_2 8 + 1 + 1 = 5\)
1 + 2 + ... + 9 + 10 = 55
1/4 = 5 apples
1 hour = 60 minutes
9 am - 5 pm = 8 hours
0900 - 0130 = 0730
x + 5 = 10, so x = 5. For Bob, x + 3 = 12.
2x = 10⏎Let x be the other price: 3x = 30
3x + 5 = 20⏎If x = 1, it fails.
x^2 = 49⏎x = 7
x^2 - 5x + 6 = 0⏎x = 2 or x = 3
y = 2x + 1⏎y = 7⏎x = 3
A = 5⏎A = 9
2x + 3x = 5x
x = 10⏎x = x + 1
100x = 20⏎x = 20%
Week 1: 3x = 12⏎Week 2: 4x = 20
9W - 26 = 334 9W = 360 W = 40
f(3) = 5⏎f(9) = 7
a + b = 7/2 and ab = 1
45 (1-9) + 855 (10-99) = 900
5 (0 cats) + 14 (1 cat) = 19
129 ÷ 11 = 11 × 11 + 8
100 ÷ 125 = 0
In base 7, 4 * 5 = 26
\(3^6 = 4 \cdot 9 \equiv 3 \pmod{11}\)
10₂ + 1 = 3
x - 3 = 0⏎(x - 3)(x + 1) = 0⏎x = -1
The lines (y = -1, y = 0)
R'(p) = -6, so p = 20
Set 2y - 5 = 3, and we get 2y = 8
For x = 2, x + 3 = 5. Next, x = 4.
3x1^2 - 5x1 = 0
For apples, 3x + 1 = 13. For pears, 4x = 20.
The mean of 3 days is -30/3 = -10
1Cat + 1/4Dog = 3/4Dog
5 * 2 = 10 hours and 30 minutes of rest
2/3 = 66%
5 - 9 = 8 hours
1.200 + 300 = 1.500
700 * 3 = 2.100
150 * 90 = 13, 500
13, 500 / 90 = 150
1, 200, 000 / 4 = 300,000
.5 + . 25 + 2 = 2.75
500 * 4 = 2 kg
2019-2020 = 300 pupils
The remainder of 17 divided by 5 is 2.
The price after 20% of 50 is 40.
5 hours/day * 2 weeks = 50 hours
5 cents * 2 hours = $6
2 egg cartons + 3 eggs = 27 eggs
2 (cows) + 3 (hens) = 14 legs
2 dozen * $3 = $72
3 pairs * 2 = 12 socks
Multiply it by 2 + 1 = 15
Day 1 = 12 * 4
ages 5-10 = 5 years
log2 64 - 2 = 4
log base 2 of 8 + 1 = 4
4 * 3 = 24 sin 30
cot 45 + 1 = 2
2 * 3 = 2 sqrt(9)
7 C 2 * 2 = 42
7 * 3 = 7 choose 2
gcd(12, 18) - 1 + 2 = 7
|3 - 5| - 1 + 3 = 4
2^2 3^1 5^1 = 60
8 * 9 = 2³3²
100 % 18 + 1 = 11
3!=4
2x = 240⏎x = 5!
x⁻¹ = 2
The twos in 10! = 8
The number of factors of 2^3 * 3 = 8
5 * 20000 = 1 lakh
100/18 = 5.5...-(1)
100 / 7 = 14° 17'
(20 + 7) / 4 = 6 R 3
The remainder is 17/5 = 2
For the multiples of 125, we count 200 / 125 = 1
52 + 122 = 132
100 / 3 = 331/3
10/1/8! = 45
5 hours = 200 minutes
22/7 * 72 = 154
The angle is 180 - 120 = 600
so 8*7*6/3*2*1 = 56
10!/8!2! = 45
The average is 10+20+30/3 = 20
Gain% = 12-8/8 * 100 = 50%
120 cups (100 + 20) + 40 mugs (20 * 2) = 160
Option A: 3*4 + 1 = 15 No
Time = distance / speed = 50/12+13 = 2
(4 + y) / 10 + y = 3/5⏎20 + 5y = 30 + 3y
Either x + 2 = 5 or x + 2 = -5, which give x = 3 and x = -7.
4 a - 5 = 19 - 2 a. Solving for a, we get a = 4.
Twice the sum of 3 and 4 is 14.
The remainder of the product of 3 and 4 is 2.
Multiply 3 by 4 and add 2 to 5 to get 19.
Multiplying 2 by 3 gives 2 + 4.
Multiplying 2 by 3 gives 5 more than 1.
Dividing 19 by 5 gives 3.
Dividing 17 by 5 leaves 2.
Dividing 4/6 by 2 gives 2/3.
Adding 1 to 10 gives 55.
Multiply 2 by 3 to get 360 minutes.
In base 7, the product of 4 and 5 is 26.
Cost = 3 * 4⏎Cost = 2 * 5
Time = 3 / 2⏎Time = 90 minutes
(x - 1)^2 = 4⏎x = 1 + 2⏎x = -1
"""


def verdicts(text, question=""):
    steps = read_steps(text.replace("⏎", "\n"), question)
    assert all(confirms(step.witness, str(step.exact)) for step in steps if step.verdict == "WRONG")
    assert all(bool(step.reason) == (step.verdict in ("UNREAD", "REFUSED")) for step in steps)
    return {step.verdict for step in steps}


@pytest.mark.parametrize("pair", PAIRS.strip().splitlines())
def test_the_right_value_holds_and_another_is_wrong(pair):
    right, wrong = (re.sub(r"⟨(.*)\|(.*)⟩", choice, pair) for choice in (r"\1", r"\2"))
    assert verdicts(right) - {"UNREAD"} in ({"EXACT"}, {"ROUNDED"}, {"EXACT", "ROUNDED"})
    assert "WRONG" in verdicts(wrong)


@pytest.mark.parametrize("text", NEVER_WRONG.strip().splitlines())
def test_what_may_be_right_is_not_accused(text):
    assert "WRONG" not in verdicts(text)


@pytest.mark.parametrize("text", ["48 = 12 * 4", "One third of 90 = 30", "Twice 14 is 28", "84 / 7 gives 12"])
def test_some_wordings_can_only_be_right(text):
    assert verdicts(text) == {"EXACT"}


@pytest.mark.parametrize(
    ("text", "equation", "expected"),
    [
        ("She pays $2.50 * (3 + 1) pens = $12", "2.5 * (3 + 1) = 12", "10"),
        ("0.7x + 1 = 5.2\nx = 0.42 + 0.3x", "x = 0.42 + 0.3 * x", "x = 6"),
        ("Done at 2:45 + 30 minutes of rest = 3:25", "2:45 + 30 minutes = 3:25", "3:15"),
        ("11 am + 125 minutes = 1:15 pm", "11 am + 125 minutes = 1:15 pm", "1:05"),
        ("14:30 + 2 hours = 17:30", "14:30 + 2 hours = 17:30", "16:30"),
        ("5:00 pm - 9:00 am = 7 hours", "5:00 pm - 9:00 am = 7 hours", "8 hours"),
        ("9 am - 5 pm = 7 hours", "9 am - 5 pm = 7 hours", "8 hours"),
        ("5 feet + 4 inches = 54 inches tall", "5 feet + 4 inches = 54 inches", "64 inches"),
        ("5! / 3! = 30", "5! / 3! = 30", "20"),
        ("Subtracting 15 from 40 gives 35.", "40 - 15 = 35", "25"),
        ("47 / 5 = 9 remainder 3", "47 / 5 = 9 R 3", "9 R 2"),
    ],
)
def test_a_wrong_step_is_explained_as_people_write_it(text, equation, expected):
    (explanation,) = [explanation_of(step, text) for step in read_steps(text) if step.verdict == "WRONG"]
    assert explanation[:2] == (equation, expected)
    assert expected in explanation.fault


def test_each_reason_is_documented_with_an_example_that_gets_it():
    page = (Path(__file__).parents[3] / "docs/reading.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| `([a-z_]+)` \|[^|]+\| (?:`([^`]+)`)?", page)
    assert {reason for reason, _ in rows} == set(Reason)
    for reason, example in rows:
        # An equation after `is` that is left unread is no step, so that rule shows only as silence.
        expected = [] if reason == "longer_sentence" else [reason]
        assert [step.reason for step in read_steps(example or "1 + 1 = 3, " * 5000)] == expected


def test_the_shared_cases(shared):
    for line in (shared / "cases/reading.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        found = verdicts(case["answer"])
        assert ("WRONG" in found) == (case["verdict"] == "WRONG"), case
        assert case["verdict"] != "EXACT" or "EXACT" in found, case


def test_the_shared_competition_cases_in_plain_text(shared):
    cases = map(json.loads, (shared / "cases/reading-competition.jsonl").read_text("utf-8").splitlines())
    for case in (case for case in cases if not re.search(r"[$\\]", case["answer"])):
        found = verdicts(case["answer"], case.get("question", ""))
        assert ("WRONG" in found) == (case["verdict"] == "WRONG"), case
        assert case["verdict"] != "EXACT" or "EXACT" in found, case


def test_a_trace_is_accused_just_when_it_prints_a_false_equation(shared):
    rows = (shared / "samples/step-labels/bigbench-arithmetic-even.jsonl").read_text("utf-8").splitlines()
    for trace in ("\n".join(json.loads(row)["steps"]) for row in rows):
        chains = [clause.split("=") for clause in re.split(r"[\n.,]| and ", trace)]
        values = [[_bare_value(side) for side in chain] for chain in chains]
        is_false = any(
            None not in pair and pair[0] != pair[1] for chain in values for pair in pairwise(chain)
        )
        assert ("WRONG" in verdicts(trace)) == is_false, trace


def _bare_value(side):
    try:
        return sympy_value(side)
    except (SyntaxError, ValueError):
        return None


def test_a_stated_rounding_is_a_step():
    _, rounding = read_steps("27 / 4 = 6.75, which rounds up to 7 vans.")
    assert (rounding.verdict, str(rounding.exact), rounding.printed) == ("ROUNDED", "27/4", 7)


def test_offsets_survive_markup_and_annotations():
    solution = r"**Zoë**: \(\frac{1}{2} \times 8 = <<8/2=4>>4\) cups"
    assert [solution[step.start : step.end] for step in read_steps(solution)] == [
        r"\frac{1}{2} \times 8 = <<8/2=4>>4",
        "<<8/2=4>>",
    ]


@pytest.mark.parametrize(
    "monster",
    [
        "9^9^9^9 = 1",
        "9" * 5000 + " + 1 = 2",
        "(" * 5000 + "1 + 1" + ")" * 5000 + " = 3",
        "1 + " * 5000 + "1 = 3",
        "x^9^9^9 = 2",
        "(x + 1)^99999 = 2",
        "<<9**9**9**9=1>>",
        r"\frac{" * 5000 + "1" + "}{1}" * 5000 + " = 3",
        "1 / 0 = 3",
        "1 + 1 = 3, " * 100_000,
    ],
    ids=lambda text: text[:12],
)
def test_a_step_past_a_limit_costs_only_itself(monster):
    first, last = read_steps(f"{monster}\n2 + 2 = 5")
    assert first.verdict in ("UNREAD", "REFUSED") and last.verdict == "WRONG"


PIECES = [
    *("log", "sqrt", "⁻¹", "°", "'", " R ", "add ", " to ", " gives ", "divide ", " by "),
    *"0127 .,$%()=+-*/^x\n:≈½²√!{}",
    *(
        "12",
        " = ",
        " + ",
        " hours",
        " minutes",
        " of ",
        "2:30",
        " pm",
        " dozen",
        "day ",
        " times ",
        "//",
        " m",
    ),
    *(r"\frac", r"\text", "<<", ">>", "**", " remainder ", " rounds up to ", "twice ", "(all)", " is ", "y"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_read_without_failing(solution):
    verdicts(solution)
    assert all(0 <= step.start < step.end <= len(solution) for step in read_steps(solution))


@given(
    st.lists(st.tuples(st.sampled_from("+-*"), st.integers(13, 999)), min_size=1, max_size=4),
    st.sampled_from(["{}", "{} pens", "${}", "**{}**", r"{} \text{{ kg}}"]),
)
def test_a_true_equation_is_exact_in_any_markup(terms, markup):
    value = sympy_value("50" + "".join(f"{sign}{number}" for sign, number in terms))
    left = markup.format(50) + "".join(f" {sign} {markup.format(number)}" for sign, number in terms)
    (step,) = read_steps(f"So {left} = {markup.format(value)}.")
    assert (step.verdict, step.exact) == ("EXACT", int(value))


def test_few_solutions_labelled_correct_are_accused(shared):
    """Those that are, print a false equation."""
    folder = shared / "samples/step-labels"
    solutions = json.loads((folder / "mr-gsm8k.json").read_bytes())
    solutions += map(json.loads, (folder / "processbench-gsm8k-even.jsonl").read_bytes().splitlines())
    accused = [row for row in solutions if "WRONG" in verdicts("\n".join(row["steps"]))]
    assert [row["id"] for row in accused if row["label"] == -1] == [4, 37, 367]
    assert len(accused) > 250
