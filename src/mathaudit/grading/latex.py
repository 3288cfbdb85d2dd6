"""Tidy text, which may be plain like `sqrt(2)/2`, as LaTeX that the parser reads as it was meant."""

import re
from typing import Any

from mathaudit.grading.brackets import closing

_NAMES = re.compile(
    r"(?<![\\a-zA-Z])([a-z]??)(sqrt|cbrt|(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|ln|exp|pi|alpha|beta|theta"
    r"|lambda|omega|phi)(?![a-z]{2})"
)
_TAKES_ARGUMENTS = re.compile(r"\\(?:frac|binom)(?![a-zA-Z])|\\sqrt(?![a-zA-Z])(?: ?\[[^\]]*\])?|\^")
_ONE_TOKEN = re.compile(r"\\[a-zA-Z]+|\w")
_ONE_VALUE = re.compile(r"-?(?:\d+(?:\.\d+)?|\\(?!sqrt|frac)[a-zA-Z]+|[a-zA-Z])")
_NOT_AN_ARGUMENT = r"(?<![\d.^_/])"


def _mixed(found: re.Match[str]) -> str:
    whole, top, bottom = found.groups()
    return rf"({whole} + \frac{{{top}}}{{{bottom}}})" if int(top) < int(bottom) else found[0]


_REWRITES: list[tuple[re.Pattern[str], Any]] = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)", lambda found: found[0].replace(",", "")),
        (r"\\log ?_(\d+(?=[ (])|\w) ?", r"\\log_{\1} "),
        (r"\\log ?(2|10)(?=\()", r"\\log_{\1}"),
        (r"(?<=\d) [xX] (?=\d)", r" \\times "),
        (rf"{_NOT_AN_ARGUMENT}(\d+) ?\\frac\{{(\d+)\}}\{{(\d+)\}}(?!\^)", _mixed),
        (rf"{_NOT_AN_ARGUMENT}(\d+) (\d+)/(\d+)", _mixed),
        (rf"{_NOT_AN_ARGUMENT}(?<!/ )(\d+)/(\d+)(?= ?[a-zA-Z\\(])", r"\\frac{\1}{\2}"),
        (r"(\d+(?:\.\d+)?) ?°", r"(\1 \\cdot \\frac{\\pi}{180})"),
        (r"(\d+(?:\.\d+)?) ?%", r"(\\frac{\1}{100})"),
        (r"\{(\w+) ?\\choose ?(\w+)\}", r"\\binom{\1}{\2}"),
        (r"(?<![a-zA-Z])abs\(([^()]*)\)", r"|\1|"),
        (r"(?<!\d)\.(?=\d)", "0."),
        (r"\.(?!\d)|(?<![}^_])\{\}", ""),
        # The parser takes these two for the gamma function and a differential.
        (r"\\gamma(?![a-zA-Z])", r"\\Upsilon "),
        (r"(?<![a-zA-Z\\])([a-z]?)d(?= ?[a-zA-Z\\])(?! ?\\(?:cdot|times|div))", r"\1(d)"),
    )
]


def as_latex(text: str) -> str:
    text = _braced(_NAMES.sub(r"\1\\\2 ", text).replace(r"\cbrt", r"\sqrt[3]"))
    for pattern, replacement in _REWRITES[: -1 if r"\int" in text else None]:
        text = pattern.sub(replacement, text)
    return text


def _braced(text: str) -> str:
    """Every argument in braces. From the right, so that an argument is whole when its turn comes."""
    for command in reversed(list(_TAKES_ARGUMENTS.finditer(text))):
        takes_two = command[0] in (r"\frac", r"\binom")
        done, rest = text[: command.end()], text[command.end() :]
        for _ in range(1 + takes_two):
            rest = rest.lstrip()
            if rest.startswith(("{", "(")) and (end := closing(rest, 0)):
                argument, rest = rest[1:end], rest[end + 1 :]
            elif rest.startswith(r"\sqrt{") and (end := closing(rest, 0)):
                argument, rest = rest[: end + 1], rest[end + 1 :]
            elif token := (_ONE_TOKEN if takes_two else _ONE_VALUE).match(rest):
                argument, rest = token[0], rest[token.end() :]
            else:
                break
            if command[0] == "^" and rest.startswith("^{") and (end := closing(rest, 1)):
                argument, rest = f"({argument}){rest[: end + 1]}", rest[end + 1 :]
            done += f"{{{argument}}}"
        text = done + rest
    return text
