"""Tell a story whose numbers are only quantities from mathematics, in which they have other roles too."""

import re

_LATEX = re.compile(r"\\[A-Za-z]{2}|\\[(\[]")
_DIAGRAM = re.compile(r"\[asy\]|\\begin\{(?:tabular|array|tikz)|\\includegraphics")
_ARITHMETIC_COMMANDS = re.compile(
    r"\\(?:text|textbf|textrm|mbox|mathrm)\s*\{[^{}]*\}"
    r"|\\(?:boxed|fbox|[dt]?frac|cdot|times|div|left|right|q?quad|textdollar)(?![A-Za-z])"
)
_ENVIRONMENT = re.compile(r"(?:\\(?:begin|end)\{[a-z]+\*?\}\s*|\\[][()]\s*|\$\$\s*)+")
_MATH = re.compile(r"\$[^$]*\$")
_ONE_NUMBER = re.compile(r"\$\s*(?:[\d.,]|\{,\}|\\[!,%]|\\d?frac\{?\d+\}?\{?\d+\}?)*[.,?\s]*\$")
_BEYOND_ARITHMETIC = re.compile(r"[A-Za-z^_<>|]|(?<!\\)!")
_POWER = re.compile(r"\d\s*(?:\^|\*\*)\s*[\d{(]|√|\b[a-z]\([a-z]\) ?=")
_CONDITION = re.compile(
    r"(?i)\b(?:primes? (?:number|factor)s?|divisible|divisors?|(?<!nearest )integers?"
    r"|factorial|modulo|square root"
    r"|common (?:multiple|factor|denominator)|remainder (?:of \d|when)|perfect (?:square|cube)s?"
    r"|base[ -]\d+|polynomial|hypotenuse|polygon|how many (?:\w+ )?(?:ways|combinations))\b"
)
# Everyday words in a story, which name a rule in a competition problem.
_TERM = re.compile(
    r"(?i)\b(?:prime|remainder|digit|probabilit(?:y|ie)|random(?:ly)?|expected|factor|multiple|base|odd|even"
    r"|numbers|whole number|value of|units? place|fraction|decimal|reciprocal|equation|function|root|power"
    r"|least|greatest|smallest|largest|fewest|most|minimum|maximum|possible|must|guarantee"
    r"|different|distinct|arrange(?:d|ment)?|choose|chosen|way|order|pair|both|neither|either|between"
    r"|inclusive|median|mode|range|nearest|round(?:ed)?|estimate|approximate(?:ly)?|express|term|row|grid"
    r"|triangle|square|rectangle|rectangular|circle|circular|cube|sphere|cylinder|cone|prism|pyramid"
    r"|[a-z]+agon|[a-z]+hedron|quadrilateral|trapezoid|rhombus|parallelogram|angle|degree|radius|diagonal"
    r"|vertex|vertice|edge|segment|clock|calendar|dice|die|coin|tournament|shown|figure|graph)s?\b"
)


def is_typeset(question: str, solution: str) -> bool:
    """Whether the problem is written in LaTeX, as competition problems are."""
    return bool(_LATEX.search(question) or _LATEX.search(solution))


def unknown_role(question: str, solution: str) -> str | None:
    """Why a number of this problem may be more than a quantity in its arithmetic, or None."""
    typeset = is_typeset(question, solution)
    if _DIAGRAM.search(question) or _DIAGRAM.search(solution):
        return "it has a diagram or a table"
    if _POWER.search(question) or (typeset and not all(map(_ONE_NUMBER.fullmatch, _formulas(question)))):
        return "its question has a formula"
    if found := _CONDITION.search(question) or (typeset and _TERM.search(question)):
        return f'"{found[0].lower()}" may set a condition that no step prints'
    if typeset and any(map(_BEYOND_ARITHMETIC.search, _formulas(_ARITHMETIC_COMMANDS.sub(" ", solution)))):
        return "its key uses more than arithmetic"
    if typeset and (found := _CONDITION.search(solution)):
        return f'"{found[0].lower()}" in its key may set a condition that no step prints'
    return None


def _formulas(text: str) -> list[str]:
    return _MATH.findall(_ENVIRONMENT.sub("$", text.replace(r"\$", "")))
