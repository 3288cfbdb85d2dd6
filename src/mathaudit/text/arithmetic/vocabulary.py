"""The English that bears on how an equation is read."""

import re

from gmpy2 import mpq


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


OPERATOR_WORDS = {
    "plus": "+",
    "minus": "-",
    "times": "*",
    "imes": "*",  # `\times`, after JSON has read its first two characters as a tab
    "multiplied by": "*",
    "divided by": "/",
    "out of": "/",
}
RELATION_WORDS = {
    **dict.fromkeys(["equals", "is equal to"], "="),
    **dict.fromkeys(["is", "is about", "is approximately", "gives", "gives us", "makes", "yields"], "is"),
}
FACTOR_WORDS = {
    "twice": mpq(2),
    "half of": mpq(1, 2),
    "third of": mpq(1, 3),
    "quarter of": mpq(1, 4),
    "fourth of": mpq(1, 4),
    "fifth of": mpq(1, 5),
    **dict.fromkeys(["two thirds of", "two-thirds of"], mpq(2, 3)),
    **dict.fromkeys(["three quarters of", "three-quarters of"], mpq(3, 4)),
}

FUNCTIONS = _words(
    "sqrt cbrt root log lg ln exp base sin cos tan cot sec csc cosec sinh cosh tanh arcsin arccos arctan "
    "asin acos atan gcd gcf hcf lcm abs ceil choose binom factorial phi "
)

LABELS = _words(
    "day week month year hour night step stage phase part round level game grade class group team set "
    "case option number no item question chapter lap trip season test quarter floor room page period "
)
"""Words that make a name of the number after them."""
DETERMINERS = _words(
    "a an the per each every one this that last next first second third fourth fifth final whole same "
)
SENTENCE_OPENERS = _words(
    "so then thus now and therefore hence since because add subtract multiply divide calculate total is "
)
BEFORE_RESULT = _words(
    "is are was were be has have had get gets got so then thus leaves makes needs need takes costs equals "
)
"""Words that a calculation follows, and a range does not."""
CONNECTIVES = _words("so then thus now therefore hence since because")

ABOUT = re.compile(r"(?i)(?:about|approx\w*|around|roughly|nearly|almost)$")
NUMERIC = re.compile(
    r"(?i)\b(?:squared|cubed|hal(?:f|ves)|(?<!the )(?:third|fourth)s?|fifths|sixths|eighths|tenths"
    r"|quarter|(?<!per )(?<!/)(?:pair|couple)s?(?!/| per )"
    r"|twice|double[ds]?|triple[ds]?|than|mod(?:ulo)?|base|factorial|root|pi|lakhs?|lacs?|crores?"
    r"|times (?:the|as|his|her)"
    r"|plus|minus|divided|multiplied|two|three|four|five|six|seven|eight|nine|ten)\b"
)
"""Words that may change the number before them."""
TRANSFORMING = re.compile(
    r"(?i)\(?(?:squared|cubed|mod|modulo|in base|base|factorial|pi|times (?:the|as)|lakhs?|lacs?|crores?)\b"
)
"""Words that make a result another number."""
PARTS = {
    "halves": ("/", mpq(2)),
    "third": ("/", mpq(3)),
    "quarter": ("/", mpq(4)),
    "fourth": ("/", mpq(4)),
    "fifth": ("/", mpq(5)),
    "eighth": ("/", mpq(8)),
    "tenth": ("/", mpq(10)),
    "pair": ("*", mpq(2)),
    "and a half": ("+", mpq(1, 2)),
    "and a third": ("+", mpq(1, 3)),
    "and a quarter": ("+", mpq(1, 4)),
}
CLAUSE = re.compile(
    r"(?i)\b(?:because|so|since|then|is|are|was|were|has|have|had|means|which|that|get|gives?)\b"
)
MODIFYING = re.compile(
    r"(?i)\b(?:(?:half|thirds?|fourths?|fifths?|quarters?|average|mean|roots?"
    r"|square|percent|dozen|rest|remainder|inverse|reciprocal|log\w*|gcd|hcf|lcm|parity|sign) of"
    r"|(?:factors|divisors|multiples|digits?|zeroe?s|powers?|exponents?|primes|terms) in"
    r"|(?:factors|divisors) of"
    r"|than|half|double|triple|thrice|times|plus|minus|less|negative|sqrt|log|ln|sin|cos|tan|mod|floor|ceil\w*"
    r"|(?:^|(?:multipl|divi)\w+ (?:\w+ ){0,4})by"
    r"|choose|round|max|min|abs|avg|average|twice)(?: (?:the|his|her|their))?$"
)
"""Words that may change the expression after them."""
LINKS = _words("of in by the his her their")
"""The last words of MODIFYING that need the words before them."""
NEW_CLAUSE = re.compile(r"(?i)\b(?:and|or|but|so|then|because|while|if|where|is|are|gives|choose)\b")
WHOLE_DIVISION = re.compile(
    r"[0-9]![ ,)]|\b(?:(?:multiples|factors|powers?) of|divisible"
    r"|trailing|quotient|floor of|greatest integer)\b"
)
"""Words of problems in which a quotient is taken down to a whole number unsaid."""
ROUNDING = re.compile(
    r"(?i)\b(?:round(?:s|ed|ing)? (?:up|down|off|to|it|this|that)|round(?:ed|ing)|nearest"
    r"|approx\w*|about|roughly|whole|full|complete|remainder|left ?over|at (?:least|most)|can ?not|can't)\b"
)
REARRANGING = re.compile(
    r"(?i)\b(?:combin|simplif|subtract|add|divid|multipl|solv|expand|distribut|rearrang"
    r"|so\b|get\b|gives?\b|thus)"
)
SUPPOSING = re.compile(
    r"(?i)\b(?:let|let's|if|suppose|assum\w+|try|trying|test|when|say|case|also|another|other|second|or"
    r"|set up|know|given|told|states?|check|wait|mistake|instead|again"
    r"|for (?!\w\b)|(?:day|week|month|year|part) [0-9]+)\b"
)
"""Words after which an equation may be a new one, and not the next form of the last."""
