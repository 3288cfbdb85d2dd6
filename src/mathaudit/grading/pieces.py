"""The stretches of a sentence that are numbers or formulas."""

import re
from typing import NamedTuple

_LATEX = r"\\\((?P<inline>.{1,500}?)\\\)|\\\[(?P<display>.{1,1000}?)\\\]|\$\$(?P<doubled>[^$]++)\$\$"
# A dollar sign is money before an amount and a word, or where more amounts follow.
_MONEY = r"[0-9,.]++[*]*+,? +(?:[A-Za-z]{2}|[-+*/x×=(] ?\$?[0-9][^\\$]*+\$[0-9])"
_DOLLARS = rf"(?<![\\0-9])\$(?!{_MONEY})(?P<dollars>(?:[^$\\]|\\.)++)\$(?![0-9])"
_MATHEMATICAL = r"(?:[0-9π√∞¼-¾]|\bpi\b|\bsqrt|\\[a-z]{2})"
_ATOM = rf"(?:[^\s*0-9π√∞¼-¾]{{0,12}}?{_MATHEMATICAL}(?:[^\s*]|\*(?=[\w(]))*+|[b-zB-HJ-Z](?![\w'’]))"
_JOINT = (
    r"(?: ?[-+*/^=×÷·≈≡<>≤≥±] ?| x | (?=[0-9]+/[0-9]|[0-9]{3}\b|\\[a-z]|π|√)"
    r"|(?<=[,({\[]) (?=[^\s()]+[,)\]}]))"
)
_PIECE = re.compile(rf"(?s){_LATEX}|{_DOLLARS}|(?<![^\s*])(?P<bare>{_ATOM}(?:{_JOINT}{_ATOM})*+)")
_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_NUMBER_WORDS = re.compile(
    r"(?i)\b(?<!this )(?<!that )(?<!no )(?<!the )(?!one of)"
    rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ](?:{_UNITS}))?"
    rf"|(?:thir|four|fif|six|seven|eigh|nine)teen|zero|ten|eleven|twelve|{_UNITS})\b"
)
RELATION = re.compile(r"(?<![<>!])=|[≈≡]|\\approx|\\equiv")
_MODULUS = re.compile(r"\s*(?:\\pmod\b|\(mod\b).*")


class Piece(NamedTuple):
    start: int
    end: int
    text: str
    is_delimited: bool = False

    @property
    def result(self) -> str:
        """Of a worked line, what follows the last sign of equality."""
        return _MODULUS.sub("", RELATION.split(self.text)[-1]).strip(" '\"") or self.text


def pieces_of(sentence: str) -> list[Piece]:
    return [
        _trimmed(found, sentence)
        if found["bare"]
        else Piece(*found.span(), found[found.lastindex or 0].strip(), True)
        for found in _PIECE.finditer(sentence)
    ]


def numbers_of(sentence: str) -> list[Piece]:
    """The pieces with a numeral, or failing those, the numbers in words."""
    numerals = [p for p in pieces_of(sentence) if any(c.isnumeric() or c in "π∞" for c in p.text)]
    return numerals or [Piece(*word.span(), word[0]) for word in _NUMBER_WORDS.finditer(sentence)]


def _trimmed(found: re.Match[str], sentence: str) -> Piece:
    """Without the punctuation and the unpaired brackets of the prose around it."""
    text = found[0].rstrip(".,;:?\"'" + "!" * (found.end() == len(sentence)))
    if text.endswith(")") and text.count(")") > text.count("(") + text.count("["):
        text = text[:-1]
    is_open = text.startswith("(") and text.count("(") > text.count(")") + text.count("]")
    return Piece(found.start(), found.start() + len(text), text[is_open:])
