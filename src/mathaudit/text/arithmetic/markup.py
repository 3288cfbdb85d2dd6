"""LaTeX and Markdown as plain arithmetic. The text keeps its length, so offsets stay true."""

import re

MAX_NESTING = 20

FOREIGN = "§"
"""Stands for mathematics that the reader does not know, which leaves its equation unread."""

_SYMBOLS = {
    **dict.fromkeys(["times", "cdot", "ast", "*"], "*"),
    **dict.fromkeys(["approx", "simeq", "cong"], "≈"),
    **dict.fromkeys(["dots", "ldots", "cdots"], "…"),
    **dict.fromkeys(["[", "]", "\\", "newline"], "\n"),
    **dict.fromkeys(["quad", "qquad", "Rightarrow", "rightarrow", "Longrightarrow", "implies", "to"], ";"),
    **dict.fromkeys(["therefore", "iff", "le", "leq", "ge", "geq", "lt", "gt", "ne", "neq"], ";"),
    **dict.fromkeys(["left", "right", "big", "Big", "bigg", "Bigg", "displaystyle", *"(),;:! "], ""),
    **dict.fromkeys(["mod", "pmod", "bmod", "equiv"], "≡"),
    **{"lfloor": "((", "rfloor": ")//1)", "lceil": "(-(-(", "rceil": ")//1))"},
    "div": "÷",
    "sqrt": "√",
    "sim": "~",
    "%": "%",
    "$": "$",
    "euro": "€",
    "pounds": "£",
}
_WRAPPERS = {"boxed", "fbox", "mbox", "underline", "emph", "operatorname", "bm", "boldsymbol"}

_SPLIT_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,3}(?:(?:\{,\}|,\\!|\\,)[0-9]{3})++")
_ENVIRONMENT = re.compile(r"\\(?:begin|end)\{[a-z*]+\}|\$\$")
_INNERMOST = re.compile(
    r"(?P<whole>(?<=[0-9]) ?)?\\[dtc]?frac ?"
    r"(?:\{(?P<over>[^{}]*+)\} ?\{(?P<under>[^{}]*+)\}|(?P<bare>[0-9]{2}))"
    r"|\\(?P<command>(?![dtc]?frac)[a-zA-Z]+) ?\{(?P<argument>[^{}]*+)\}"
    r"|(?<=[\^_])\{(?P<script>[^{}]*+)\}"
)
_COMMAND = re.compile(r"\^ *\(?\\circ\)?|\\([a-zA-Z]+|.)")
_STARS = re.compile(r"((?<=[0-9)])\*\*(?=[0-9(])|(?<=[0-9)] )\*\*(?= [0-9(]))|\*{2,}|__+|`+|&(?= *[=≈])")
_UNIT_FRACTION = re.compile(
    r"(?<=[0-9])(?: |\\[, ]){0,4}\\[dt]?frac" + 2 * r"\{\\(?:text|mathrm)\{ ?([A-Za-z]{1,20})\}\}"
)
_WIDE = str.maketrans("＝＋－＊／（）：％", "=+-*/():%")
_ITALIC_RESULT = re.compile(r"= \*([^*\s]{1,40})\*")


def plain_math(text: str) -> str:
    if "＝" in text:
        text = text.translate(_WIDE)
    if "$$" in text or "\\" in text:
        text = _without_latex(text)
    if "**" in text or "__" in text or "`" in text or "&" in text:
        text = _STARS.sub(lambda found: ("^" if found[1] else "").ljust(len(found[0])), text)
    return _ITALIC_RESULT.sub(r"=  \1 ", text) if "= *" in text else text


def _without_latex(text: str) -> str:
    text = _SPLIT_NUMBER.sub(lambda found: re.sub(r"\D", "", found[0]).rjust(len(found[0])), text)
    text = _UNIT_FRACTION.sub(lambda found: f" {found[1]}/{found[2]}".ljust(len(found[0])), text)
    text = _ENVIRONMENT.sub(lambda found: "\n".ljust(len(found[0])), text)
    for _ in range(MAX_NESTING):
        text, changes = _INNERMOST.subn(_unwrapped, text)
        if not changes:
            break
    return _COMMAND.sub(_symbol, text)


def _unwrapped(found: re.Match[str]) -> str:
    width, command = len(found[0]), found["command"]
    if found["script"] is not None:
        return f"({found['script']})"
    if command is None:
        over, under = tuple(found["bare"] or found.group("over", "under"))
        if not (over + under).isdigit():
            return f"(({over})/({under})".ljust(width - 1) + ")"
        if found["whole"] is not None and over.zfill(len(under)) < under.zfill(len(over)):
            return f" {over}/{under}".ljust(width)
        return f"({over}/{under}".ljust(width - 1) + ")"
    if command in _WRAPPERS or command.startswith(("text", "math")):
        return found["argument"].rjust(width - 1) + " "
    return f"{_SYMBOLS.get(command, FOREIGN)}({found['argument']})".rjust(width)


def _symbol(found: re.Match[str]) -> str:
    symbol = "°" if found[1] is None else _SYMBOLS.get(found[1], FOREIGN)
    return symbol.rjust(len(found[0])) if symbol == "$" else symbol.ljust(len(found[0]))
