"""One spelling for an answer: no markup, no Unicode signs, one name for each LaTeX command."""

import re
import unicodedata
from functools import lru_cache

from mathaudit.text.latex import closing_brace
from mathaudit.text.units import LETTER_UNITS

MAX_LENGTH = 2000

_COMMANDS = {
    "×": "times", "✕": "times", "·": "cdot", "⋅": "cdot", "∙": "cdot", "÷": "div", "±": "pm", "∓": "mp",
    "≤": "le", "⩽": "le", "≦": "le", "≥": "ge", "⩾": "ge", "≧": "ge", "≠": "ne", "≈": "approx", "∞": "infty",
    "∪": "cup", "∩": "cap", "∈": "in", "∖": "setminus", "∅": "emptyset", "√": "sqrt", "∛": "sqrt[3]",
    "∜": "sqrt[4]", "∀": "forall", "∃": "exists", "∠": "angle", "⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil",
    "⌉": "rceil", "ℝ": "mathbb{R}", "ℤ": "mathbb{Z}", "ℕ": "mathbb{N}", "…": "dots", "λ": "lambda",
} | {letter: unicodedata.name(letter).split()[-1].lower() for letter in "αβγδεθμπρστφω"}  # fmt: skip
_SIGNS = str.maketrans(
    {sign: f"\\{name} " for sign, name in _COMMANDS.items()}
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("€£¥₹\u200b\ufeff", "")
    | {"⁄": "/", "⟨": "(", "⟩": ")", "。": ".", "、": ",", "º": "°", "˚": "°", "∶": ":", "∣": "|"}
    | {"’": "'", "¢": " cents"}
)
_SYNONYMS = {
    name: spelling
    for spelling, names in {
        "": "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr displaystyle textstyle rm bf it "
        "limits euro pounds textdollar",
        " ": "quad qquad enspace thinspace space",
        r"\frac": "dfrac tfrac cfrac", r"\binom": "dbinom tbinom", r"\le": "leq leqslant leqq",
        r"\ge": "geq geqslant geqq", r"\ne": "neq", "<": "lt", ">": "gt", "|": "mid vert lvert rvert",
        "(": "langle", ")": "rangle", r"\{": "lbrace", r"\}": "rbrace", "[": "lbrack", "]": "rbrack",
        r"\emptyset": "varnothing", r"\setminus": "backslash smallsetminus", r"\dots": "ldots cdots",
        "°": "degree textdegree", ":": "colon", " or ": "lor vee", " and ": "land wedge", r"\approx": "simeq",
    }.items()
    for name in names.split()
}  # fmt: skip
_COMMAND = re.compile(r"\\\\|\\([a-zA-Z]+)|\\[,;:> ]|\\[!()\[\]$]")
_WRAPPER = re.compile(
    r"\\(?:text(?:bf|it|rm|sf|tt|normal)?|math(?:rm|bf|it|sf|tt)|[mf]box|framebox|boxed|boldsymbol|bm|emph|underline"
    r"|operatorname) *\{"
)
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿ]+")
_SUBSCRIPT = re.compile("[₀-₉ₙ]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
# What JSON makes of `\frac`, `\times`, `\begin` and `\right` when the backslash is not doubled.
_LOST_BACKSLASH = re.compile("\f(?=rac)|\t(?=ext|imes|heta|frac|an)|\b|\r(?=ight)")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:left|right)\.|\\(?:[hv]?phantom|hspace)\{[^{}]*\}", ""),
        (r"(?<=\d)(?:\{,\}|,\\! ?|\\,)(?=\d{3}(?!\d))", ""),
        (r"\{,\}", ","),
        (r"\^ ?(?:\{ ?(?:\\circ|°) ?\}|\\circ|°)|(?<=\d) ?\\circ", "°"),
        (r"<sup>([^<]*)</sup>", r"^{\1}"),
        (r"<sub>([^<]*)</sub>", r"_{\1}"),
        (r"\*\*|[$`]|^\*(?=.*\*\.?$)|\*(?=\.?$)|^__|__$|&(?==)", ""),
        (r"\\?%", "%"),
        (r"<=", r"\\le "),
        (r">=", r"\\ge "),
        (r"(?<= )!=|\\not ?=", r"\\ne "),
        (r"\+/-", r"\\pm "),
        (r"\^\{(\w)\}(?!\d)", r"^\1"),
        (r"_\{(\w)\}(?!\d)", r"_\1"),
    )
]
_POWER_STARS = re.compile(r"(?<=[\w)}])( ?)\*\*\1(?=[\w(-])")
_LOOSE_BLANK = re.compile(r"(?<!\d) | (?!\d)")


@lru_cache(maxsize=1 << 14)
def tidy(text: str) -> str:
    """Text of at most MAX_LENGTH characters, in the spelling that the other modules expect."""
    text = _LOST_BACKSLASH.sub(lambda found: "\\" + "ftbr"["\f\t\b\r".index(found[0])], text)
    text = " ".join((text if text.isascii() else _without_unicode(text)).split())
    if r"\begin" not in text or r"\\begin" in text:
        text = text.replace("\\\\", "\\")
    if "**" in text and not _is_bold(text):
        text = _POWER_STARS.sub("^", text)
    text = text.replace(r"\$", "")
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = " ".join(_unwrapped(_COMMAND.sub(_respelled, text)).replace("~", " ").split())
    text = text.strip(' ,;"').removesuffix("\\")
    return text if text.endswith("...") else text.rstrip(". ")


def squeezed(text: str) -> str:
    """Tidy text without blanks, except those between digits: `3 3/4` is not `33/4`."""
    return _LOOSE_BLANK.sub("", text)


def _is_bold(text: str) -> bool:
    first = text.index("**")
    return first == 0 or (text[first - 1] in " $" and text.count("**") % 2 == 0)


def _without_unicode(text: str) -> str:
    text = _SUPERSCRIPT.sub(r"^{\g<0>}", _SUBSCRIPT.sub(r"_{\g<0>}", text))
    text = _VULGAR.sub(lambda found: r"\frac{%s}{%s}" % _terms(found[0]), text)  # noqa: UP031
    return unicodedata.normalize("NFKC", text.translate(_SIGNS)).translate(_SIGNS)


def _terms(vulgar: str) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFKC", vulgar).split("⁄"))


def _respelled(command: re.Match[str]) -> str:
    if command[1]:
        return _SYNONYMS.get(command[1], command[0])
    return command[0] if command[0] == "\\\\" else " " * (command[0][1] in ",;:> ")


def _unwrapped(text: str) -> str:
    while found := _WRAPPER.search(text):
        end = closing_brace(text, found.end() - 1) or len(text)
        before, inside = text[: found.start()], text[found.end() : end].replace("~", " ").strip()
        # Set upright after a value, a letter is a unit and not a variable.
        if before.rstrip(" ~").endswith((*"0123456789})", r"\pi")) and "bf" not in found[0]:
            letter, slash, rest = inside.partition("/")
            inside = LETTER_UNITS.get(letter, letter) + slash + rest
        after = text[end + 1 :]
        text = f"{before} {inside}{'' if after.startswith(('^', '_')) else ' '}{after}"
    return text
