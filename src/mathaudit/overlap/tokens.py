"""Text as words, numbers and signs, whatever its case, wrapping or markup."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import Stemmer

from mathaudit.overlap.quantities import CONTINUATIONS, number_at, spelled, spelling_of

_FRACTION = re.compile(r"\\[dt]?frac(?:\{(\d{1,9})\}|(\d)) ?(?:\{(\d{1,9})\}|(\d))")
_GROUPED = re.compile(r"(?<!\d)\d{1,3}(?:(?:,\\!|\{,\}) ?\d{3})+")
_ATOM = r"[^\W\d_]++|\d++(?:,\d{3}(?!\d))*+(?:[.,]\d++)?|(?<![\w.])\.\d++|[+=^<>/]"
_MARKUP = (
    r"&#?\w{2,7};|</?[a-z][a-z0-9]*(?: [^<>=]+=[^<>]{0,200})?/?>|['’]s\b"
    r"|\\(?:left|right|text|mathbf|displaystyle|[dt](?=frac)|n(?![a-z]))"
)
_END = (
    r"[.?!](?=[\s\"”)<]|$)|[。？！]|\n\s*\n|\n(?=(?-i:[A-Z#]))"
    r"|\s(?=(?:answer|solution|question|problem):|####)"
)
_ATOMS_AND_ENDS = re.compile(rf"(?i){_MARKUP}|({_ATOM}|-(?![a-z]{{2}})(?<![a-z]{{2}}-))|({_END})")
_BREAK = re.compile(r"(?:-\r?\n[ \t]*|[\u00ad\u200b-\u200d\u2060])([a-z]+)")
_DRAWING = re.compile(r"\[asy\](?:[^[]|\[(?!/?asy\]))*+\[/asy\]")

_COMMON = """a about after all also am an and another any are as at be because been before being both but
    by can could did do does doing each every for from had has have having he her hers herself him himself
    his how i if in into is it its just many me much my no not now of on only or other our out she should
    so some than that the their them themselves then there these they this those through to total up us
    was we were what when where which while who whose will with would you your number amount question
    answer problem find given let calculate determine compute mr mrs ms frac cdot such suppose satisfy
    satisfies satisfying value values possible express enter form begin end align aligned circ quad qquad
    ldots cdots dots mathbb mathrm"""
STOP_WORDS = frozenset(_COMMON.split())
_ALIKE = """least smallest minimum minimize minimal fewest; largest greatest maximum maximize maximal
    biggest; divisor divisors factor factors; mod pmod bmod modulo residue; distinct different; root roots
    zeros zeroes; buy buys bought buying purchase purchases purchased purchasing; sell sells sold selling;
    pay pays paid; spend spends spent; eat eats ate eaten consume consumes consumed; make makes made; give
    gives gave; take takes took; get gets got receive receives received; child children kid kids; foot
    feet; man men; woman women; person people; left remain remains remaining remainder rest; day days
    daily; cost costs price prices priced; need needs needed require requires required; start starts
    begins began"""
_SAME_SENSE = {word: group.split()[0] for group in _ALIKE.split(";") for word in group.split()}


class Token(NamedTuple):
    start: int
    end: int
    text: str
    """In lower case, or a number's one spelling."""
    stem: str | None
    is_number: bool
    is_capitalised: bool
    sentence: int


def smoothed(text: str) -> str:
    """With parted words whole, plain numbers, and no drawings. The length is kept, so offsets stay true."""
    if "[asy]" in text:
        text = _DRAWING.sub(lambda found: " " * len(found[0]), text)
    if ",\\!" in text or "{,}" in text:
        text = _GROUPED.sub(lambda found: re.sub(r"\D", "", found[0]).ljust(len(found[0])), text)
    if "frac" in text:
        text = _FRACTION.sub(lambda found: "/".join(filter(None, found.groups())).center(len(found[0])), text)
    if "-\n" in text or "-\r" in text or not text.isascii():
        text = _BREAK.sub(lambda found: found[1].ljust(len(found[0])), text)
    return text


def tokens_of(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    atoms, sentence = [], 0
    for found in _ATOMS_AND_ENDS.finditer(text, start, len(text) if end is None else end):
        if found.lastindex == 1:
            atoms.append((found.span(), found[1], sentence))
        elif found.lastindex:
            sentence += 1
    words = [atom[1].lower() for atom in atoms]
    tokens, place = [], 0
    for at, (((first, last), original, sentence), (word, following)) in enumerate(
        zip(atoms, pairwise([*words, ""]), strict=True)
    ):
        if at < place:
            continue
        if following in CONTINUATIONS and (number := number_at(words, at)):
            value, place = number
            tokens.append(Token(first, atoms[place - 1][0][1], spelled(value), None, True, False, sentence))
        elif spelling := spelling_of(word):
            tokens.append(Token(first, last, spelling, None, True, False, sentence))
        else:
            is_capitalised = original[0] != word[0] and not original.isupper()
            tokens.append(Token(first, last, word, stem_of(word), False, is_capitalised, sentence))
    return tokens


@lru_cache(maxsize=2**17)
def stem_of(word: str) -> str | None:
    """None for a sign, a letter or a word that says nothing of a problem's story."""
    if len(word) < 3 or word in STOP_WORDS or not word.isalpha():
        return None
    # A stemmer may not be shared by threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(_SAME_SENSE.get(word, word)))
