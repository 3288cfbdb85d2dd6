"""A row's fingerprint, and whether two fingerprints are those of duplicates."""

import re
import unicodedata
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

import numpy as np
from rapidfuzz.distance import Indel

from mathaudit.leakage.cleaning.examples import Example
from mathaudit.text.number_words import CARDINALS, COUNTS, DENOMINATORS, MULTIPLES, ORDINALS

MAX_CHARACTERS = 100_000
"""A longer row can only be an exact duplicate, since comparing words takes quadratic time."""
BANDS = 6
# With no answer to agree on, one changed word may make another problem.
UNANSWERED_SIMILARITY = 0.98
# An answer with no number, such as `B` or `yes`, agrees by chance unless it has this many words.
TELLING_WORDS = 8

_LABEL = re.compile(r"\A[\s#*]*(?:(?:problem|question|exercise|q)\s*#?\d+\s*[.:)]|\d+[.)](?=\s))")
# Each branch opens with a plain character, which lets the search skip ahead.
_LAYOUT = re.compile(
    r"""<<[^<>\n]*>> | </?(?:p|b|i|em|br|div|span|strong)[ ]?/?>
    | \*\*(?<![\w)]\*\*) | \*\*(?![ ]?[\d(])                 # bold, but not a power
    | -(?<=[a-z]{2}-)(?=[a-z]) | -(?<=\d-)(?=[a-z]{3})       # a hyphen, but not a minus
    | \\boxed\{\s*\} | \\[][(),;!]
    | \\(?:left|right|displaystyle|q?quad|text(?:bf|it|rm)?|math(?:bf|rm)|mbox)(?![a-z])
    """,
    re.VERBOSE,
)
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹⁻]+")
_THOUSANDS = re.compile(r"(?<=\d)(?:,|\{,\})(?=\d{3}(?!\d))")
_LONE_GROUP = re.compile(r"\{\s*([\w.]+)\s*\}")
_TOKEN = re.compile(
    r"\d+(?:\.\d+)?|\.\d+|[\u3040-\u30ff\u3400-\u9fff]|\\[a-z]+|[^\W\d_]+|(?<=[\d)])!"
    r"|[-+*/^=<>%|(){}\[\]×÷·±\u2200-\u22ff]"
)
_SPELLINGS = {word: str(value) for word, value in CARDINALS.items()} | {
    **dict.fromkeys((r"\times", r"\cdot", "×", "·"), "*"),
    **dict.fromkeys((r"\dfrac", r"\tfrac"), r"\frac"),
    **dict.fromkeys((r"\div", "÷"), "/"),
    **dict.fromkeys((r"\le", r"\leq"), "≤"),
    **dict.fromkeys((r"\ge", r"\geq"), "≥"),
    **dict.fromkeys((r"\ne", r"\neq"), "≠"),
    **{"−": "-", "π": r"\pi", "θ": r"\theta", "√": r"\sqrt", "∞": r"\infty", "percent": "%"},
}
_DECISIVE = {
    *(*COUNTS, *DENOMINATORS, *MULTIPLES, *ORDINALS),
    *"""not more less fewer most least greatest largest smallest maximum minimum sum difference product
    quotient remainder plus minus times odd even prime positive negative area perimeter volume radius
    diameter mean median mode domain range sin cos tan increase decrease older younger""".split(),
}
_ANSWERED = re.compile(r"####|\\boxed|(?i:\banswer(?: is|:))")
# Odd multipliers, each of which orders the words another way.
_ORDERS = np.array([crc32(bytes([at])) | 1 for at in range(2 * BANDS)], np.uint32)[:, None]


class Fingerprint(NamedTuple):
    """`question` and `solution` have a character for each word, so that they compare as strings do."""

    exact: bytes
    keys: tuple[int, ...]
    """Duplicates share at least one: a MinHash band of their words, joined with their mathematics."""
    question: str
    solution: str
    is_answered: bool


def fingerprint_of(example: Example, one_per_question: bool) -> Fingerprint:
    whole = "\n".join(example.solutions)
    ignores_solution = one_per_question and bool(example.question.strip())
    compared = example.question, "" if ignores_solution else whole
    exact = _digest(*(" ".join(text.split()) for text in compared), size=16)
    keys = [_key(exact.hex())]
    if sum(map(len, compared)) > MAX_CHARACTERS:
        return Fingerprint(exact, tuple(keys), "", "", False)
    question = _tokens(_LABEL.sub("", example.question.lower()))
    solution = _tokens(whole[-MAX_CHARACTERS:].lower())
    numbers = [token for token in solution if token[-1].isdigit()]
    mathematics = [token for token in question if not token.isalpha() or token in _DECISIVE]
    answer = numbers[-1:] or (solution if len(solution) < TELLING_WORDS else [])
    is_answered = bool(numbers or len(solution) >= TELLING_WORDS or _ANSWERED.search(example.question))
    if ignores_solution:
        keys.append(_key(*question))
        numbers, solution = [], []
    frame = " ".join([*mathematics, "\n", *sorted(set(numbers)), "\n", *answer])
    hashes = np.array([crc32(token.encode()) for token in (*question, *solution)], np.uint32)
    if len(hashes):
        bands = (_ORDERS * hashes).min(axis=1).reshape(BANDS, 2).tolist()
        keys += [_key(frame, str(band)) for band in bands]
    words = "".join(map(chr, (0x100 + hashes % 0xD000).tolist()))
    return Fingerprint(exact, tuple(keys), words[: len(question)], words[len(question) :], is_answered)


def similarity_of(one: Fingerprint, question: str, solution: str, least: float) -> float | None:
    """The share of words in common with a row that shares a key, or None if they are no near duplicates."""
    shorter, longer = sorted((one.question, question), key=len)
    is_wrapped = bool(shorter) and shorter in longer
    share = Indel.normalized_similarity(one.solution, solution)
    # Beside the same worked solution, whatever stands around a whole question is an instruction.
    if not (is_wrapped and len(solution) >= TELLING_WORDS):
        share = min(share, Indel.normalized_similarity(shorter, longer))
    if not (one.is_answered or is_wrapped):
        least = max(least, UNANSWERED_SIMILARITY)
    return share if share >= least else None


def _tokens(text: str) -> list[str]:
    """Words, numbers and signs in one spelling, without punctuation, markup or calculator annotations."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^{\g<0>}", text))
    text = _LONE_GROUP.sub(r" \1 ", _THOUSANDS.sub("", _LAYOUT.sub(" ", text)))
    return [_SPELLINGS.get(token, token) for token in _TOKEN.findall(text)]


def _digest(*texts: str, size: int) -> bytes:
    return blake2b("\0".join(texts).encode(errors="surrogatepass"), digest_size=size).digest()


def _key(*texts: str) -> int:
    return int.from_bytes(_digest(*texts, size=8), signed=True)
