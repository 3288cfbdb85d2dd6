"""Split a formula into lexemes, with one spelling for each meaning."""

import re
from typing import NamedTuple

from mathaudit.text.arithmetic.typeset.spans import ROW_ENVIRONMENTS

RELATIONS = frozenset(["=", "≈", "≡", "≠", "<", ">", "≤", "≥"])
OPENINGS = frozenset(["(", "[", "{", "⌊", "⌈", "begin", "set"])
CLOSINGS = frozenset([")", "]", "}", "⌋", "⌉", "end", "/set"])


class Lexeme(NamedTuple):
    """Its `kind` is the sign itself, or a word such as `number`, `letter`, `text` or `foreign`."""

    kind: str
    text: str
    start: int
    end: int


_SPELLINGS = {
    "": r"\left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr \displaystyle \textstyle"
    r" \limits \nonumber \notag \, \; \: \! ~ \bf \rm",
    "*": r"* \times \cdot \ast × · ⋅",
    "/": r"/ \div ÷",
    "-": "- − –",
    "±": r"± \pm",
    "≈": r"≈ \approx \simeq",
    "≡": r"≡ \equiv",
    "≠": r"≠ \ne \neq",
    "<": r"< \lt",
    ">": r"> \gt",
    "≤": r"≤ <= \le \leq \leqslant",
    "≥": r"≥ >= \ge \geq \geqslant",
    "|": r"| \lvert \rvert \vert",
    "⌊": r"⌊ \lfloor",
    "⌋": r"⌋ \rfloor",
    "⌈": r"⌈ \lceil",
    "⌉": r"⌉ \rceil",
    "%": r"% \%",
    "$": r"$ \$ € £ \euro \pounds \textdollar",
    "pi": r"π \pi",
    "set": r"\{ \langle",
    "/set": r"\} \rangle",
    "frac": r"\frac \dfrac \tfrac \cfrac",
    "binom": r"\binom \dbinom \tbinom",
    "choose": r"\choose",
    "over": r"\over",
    "sqrt": r"√ \sqrt",
    "series": r"\sum \prod",
    "mod": r"mod \mod \bmod \pmod",
    "dots": r"… ... \dots \ldots \cdots \dotsb \dotsm \dotsc",
    "row": r"\\ \newline",
    "gap": r"\quad \qquad",
    "implies": r"=> ⇒ \Rightarrow \Longrightarrow \implies \iff \Leftrightarrow \Longleftrightarrow"
    r" \therefore \rightarrow \longrightarrow",
    "stop": ". ;",
    "style": r"\boxed \fbox \framebox \mathbf \textbf \boldsymbol \bm \mathrm \text \mbox \textrm",
    "letter": r"\alpha \beta \gamma \delta \theta \lambda \mu \rho \sigma \tau \phi \varphi \omega"
    r" \ell \zeta \epsilon \varepsilon \eta \kappa \nu \xi \psi",
}
_FUNCTIONS = "arcsin|arccos|arctan|sin|cos|tan|cot|sec|csc|log|ln|gcd|lcm|max|min"
_KINDS = {
    **{sign: sign for sign in "+=()[]{}^_!,&'"},
    **{spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings.split()},
}
_TEXT = r"\\(?:text(?:bf|rm|it|normal)?|mathrm|mbox|operatorname)\s*\{"
_THIN = r"(?:\s|\\[,;! ]|~)"
_PATTERNS = {
    "spaced": r"(?<=\\mathbf\{)[0-9](?: [0-9])++(?=\})",
    "number": r"(?:[0-9]{1,3}(?:(?:,|\{,\}|,\\!\s*|,?\\[, ]|~| )[0-9]{3}(?![0-9]))++|[0-9]++|(?=\.[0-9]))"
    r"(?:\.[0-9]*+\\(?:overline|bar)\s*(?:\{[0-9]++\}|[0-9])|\.[0-9]++)?",
    "times": r"(?<=[0-9] )x(?= [0-9])",
    "degree": r"\^\s*(?:\\circ|\{\s*\\circ\s*\})|°|\\degree",
    "function": rf"{_TEXT}\s*(?i:{_FUNCTIONS}|gcf)\s*\}}|\\?(?:{_FUNCTIONS})(?![a-zA-Z])",
    "modulo": rf"{_TEXT}{_THIN}*mod(?:ulo)?{_THIN}*\}}",
    "stop": rf"{_TEXT}{_THIN}*(?:[.,;]|[.,;]?\s*(?i:and|or|so|if|for|when|where|then|since|but|thus|with)\b"
    r"[^{}]*+)\s*\}",
    "text": rf"{_TEXT}(?![^{{}}]*\bmod\b)(?=[^{{}}]*[A-Za-z])[^{{}}]*+\}}(?:\^(?:[23]|\{{-?[123]\}}))?"
    r"|[A-Z]?[a-z]{4,}+",
    "left": r"\\left\s*(?:[(\[|]|\\l(?:floor|ceil|vert))",
    "blank": r"\\(?:label|tag|[hv]?phantom|hspace)\*?\{[^{}]*+\}|\\\s|\\(?:left|right)\.|\{\}"
    rf"|{_TEXT}\s*\}}",
    "rows": rf"\\(?:begin|end)\{{{ROW_ENVIRONMENTS}\}}|\\\\\[[0-9.]+[a-z]{{2}}\]",
    "begin": r"\\begin\{[A-Za-z*]+\}",
    "end": r"\\end\{[A-Za-z*]+\}",
    "name": r"(?:\\angle\s*)?[A-Z]{2,3}+|\\angle\s*[A-Z]",
    "unequal": r"\\not\s*=",
    "other": r"\\[A-Za-z]++|\\.|mod|[<>]=|=>|\.\.\.|\S",
}
_LEXEME = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_UNBOXED = RELATIONS | {"mod"}
_SYNONYMS = {
    "spaced": "number",
    "times": "*",
    "modulo": "mod",
    "blank": "",
    "rows": "row",
    "name": "letter",
    "unequal": "≠",
}


def lexemes_of(text: str, start: int, end: int) -> list[Lexeme]:
    lexemes = []
    for found in _LEXEME.finditer(text, start, end):
        group, spelling = found.lastgroup or "", found[0]
        if group in ("other", "left"):
            spelling = spelling.removeprefix(r"\left").lstrip() if group == "left" else spelling
            kind = _KINDS.get(spelling, "letter" if spelling.isalpha() else "foreign")
        else:
            kind = _SYNONYMS.get(group, group)
        if kind:
            lexemes.append(Lexeme(kind, spelling, *found.span()))
    return _without_styles(lexemes)


def _without_styles(lexemes: list[Lexeme]) -> list[Lexeme]:
    """A box or a font leaves its braces, unless they hold a whole relation or a modulus."""
    kept: list[Lexeme] = []
    groups: list[int | None] = []  # For each open brace, its place if it follows a style.
    style = None
    for lexeme in lexemes:
        kind = lexeme.kind
        if kind == "style":
            style = lexeme
            continue
        if kind == "{":
            groups.append(len(kept) if style else None)
            lexeme = lexeme._replace(start=style.start) if style else lexeme
        elif kind == "}" and groups:
            place = groups.pop()
            if place is not None and any(inner.kind in _UNBOXED for inner in kept[place:]):
                del kept[place]
                kept[-1] = kept[-1]._replace(end=lexeme.end)
                continue
        kept.append(lexeme)
        style = None
    return kept
