"""One spelling for each mathematical sign, whether LaTeX, Unicode or plain text writes it."""

import html
import re
import unicodedata

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LOWERED = "₀₁₂₃₄₅₆₇₈₉"
RAISED_LETTERS = "ʰ-ʸˡ-ˣᴬ-ᵡᶜᶠᶻⁱⁿ"
LOWERED_LETTERS = "ᵢ-ᵪₐ-ₜⱼ"
VULGAR = "¼-¾⅐-⅞"
GREEK = "Α-Ωα-ωϑϕϵ\U0001d6a8-\U0001d7cb"

_DIGITS = re.compile("[0-9]+")
_LETTERS = {unicodedata.name(letter).split()[-1].lower(): letter for letter in "αβγδεζηθκλμξπρστφχψω"}
_SPELLINGS = r"""≤ <= ⩽ ≦ \le \leq \leqslant; ≥ >= ⩾ ≧ \ge \geq \geqslant; ≠ \ne \neq; < \lt; > \gt; - − –;
    ≡ \equiv; ± \pm; ∈ \in; ∪ \cup; ∩ \cap; / ⁄ ∕; sqrt √ ∛ ∜; binom dbinom tbinom \choose; angle ∠;
    triangle △ ∆; infinity infty ∞; sum ∑; product ∏ \prod; integral ∫ \int; floor ⌊ \lfloor;
    ceiling ⌈ \lceil; mod pmod bmod; λ lambda; φ varphi; ε varepsilon; θ vartheta; l \ell;
    parallel ∥; perpendicular ⊥ \perp"""
SPELLING = _LETTERS | {other: group.split()[0] for group in _SPELLINGS.split(";") for other in group.split()}
SIGNS = "".join(sign for sign in SPELLING if len(sign) == 1 and not sign.isalpha() and sign not in "-–")
COMMANDS = [sign[1:] for sign in SPELLING if sign.startswith("\\")]
"""Those that are a sign only after a backslash."""

_LAYOUT = """left right big bigg bigl bigr biggl biggr displaystyle textstyle limits quad qquad text textbf
    textit textrm textnormal emph mbox mathbf mathrm mathbb mathcal mathit bold boldsymbol operatorname rm bf
    it overline underline overrightarrow vec bar hat widehat underbrace overbrace hline dots ldots cdots dotsb
    dotsc dotsm vdots ddots circ degree langle rangle rfloor rceil lvert rvert vert mid colon to rightarrow
    prime approx sim cong mathop phantom"""
LAYOUT = _LAYOUT.split()
"""Commands that other ways of writing leave out, or show by something that is no token."""
OPERATORS = ["frac", "dfrac", "tfrac", "cfrac", "over", "div", "cdot", "times"]
"""Commands that only the comparison of formulas reads."""


def plain(atom: str) -> str:
    """A word, number or sign in lower case, and in its one spelling."""
    atom = html.unescape(atom) if atom.startswith("&") else atom
    word = (atom if atom.isascii() else unicodedata.normalize("NFKC", atom)).lower()
    return SPELLING.get(word, word)


def digits_of(text: str) -> str:
    """Raised and lowered ones too."""
    return "".join(_DIGITS.findall(text if text.isascii() else unicodedata.normalize("NFKC", text)))
