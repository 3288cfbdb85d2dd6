"""What the words of mathematics mean to the matcher, as stems."""

from mathaudit.leakage.matcher.tokens import stem_of

# Each line holds senses that exclude one another, and each sense its words.
_RIVALS = """sum total; product; difference; quotient; ratio proportion; mean average; median; mode
    range; domain
    area; perimeter circumference; volume; radius radii; diameter; diagonal; height altitude; length
    slope; intercept
    triangle; square; rectangle; pentagon; hexagon; octagon; circle; ellipse; parabola; hyperbola; trapezoid
    cube; sphere spherical; cylinder cylindrical; cone; pyramid; prism; tetrahedron
    many; least; largest most; exactly; probability chance likelihood
    even; odd; prime; composite
    positive; negative; nonnegative
    real; imaginary; complex; rational; integer
    sin sine; cos cosine; tan tangent; cot cotangent; sec secant; csc cosecant
    units; tens; hundreds; thousands; tenths; hundredths
    divisor; multiple
    gcd; lcm
    numerator; denominator
    horizontal; vertical; oblique slant
    interior inside; exterior outside
    inscribed incircle inradius; circumscribed circumcircle circumradius
    parallel; perpendicular
    acute; obtuse
    arithmetic; geometric; harmonic
    clockwise; counterclockwise anticlockwise
    complement complementary; supplement supplementary
    degrees; radians
    identical indistinguishable same; distinguishable distinct
    heads; tails
    and; or
    row; circle circular
    quotient; remainder
    derivative; integral; limit
    determinant; inverse; trace; eigenvalue; transpose
    dot; cross
    magnitude modulus; argument; conjugate
    variance; deviation; expected
    expand; factor; solve"""
SENSES = [
    (stem_of(word) or word, line, sense)
    for line, senses in enumerate(_RIVALS.splitlines())
    for sense, words in enumerate(senses.split(";"))
    for word in words.split()
]
_PLAIN = "and", "or", "many", "total", "solv", "same"
PLAIN_SENSES = {(line, sense) for stem, line, sense in SENSES if stem in _PLAIN}
"""Those that come and go in any rewording."""
SUMS = {(line, sense) for stem, line, sense in SENSES if stem == "sum"}
_QUALIFIERS = """not no never neither without cannot non except exactly most least odd even prime negative
    distinct exterior proper consecutive adjacent inverse reciprocal square sum product remainder"""
NARROWING = {stem_of(word) or word for word in _QUALIFIERS.split()}
NEGATING = "un", "in", "non", "ir", "im", "dis"

NEGATIONS = frozenset(["not", "no", "never", "neither", "cannot"])

_TERMS = """absolute altitude angle arc area arithmetic axis base bisect bisector binom center chord circle
    circumference coefficient common complex composite cone congruent consecutive constant convex coordinate
    cos cube cylinder decimal defined degree denominator diagonal diameter digit distinct distinguishable
    divisible divisor domain edge equation equilateral even exponent expression fraction function geometric
    graph hexagon hypotenuse inclusive indistinguishable inequality infinity inscribed integer intersect
    intersection interval inverse isosceles largest least line log matrix median midpoint mod multiple
    negative nonnegative numerator odd ordered palindrome parabola parallel perfect perimeter perpendicular
    plane point polygon polynomial positive prime probability product pyramid quadratic quadrilateral radius
    random randomly rational real reciprocal rectangle region regular root segment sequence series set side
    sin solution sphere sqrt square subset sum tan tangent term triangle unit vector vertex vertices volume
    ways"""
TERMS = frozenset(filter(None, map(stem_of, _TERMS.split())))
"""The terms of the trade, which unrelated problems share."""
