"""Copies of a problem's wording: as it stands, or with other names and numbers."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel, LCSseq
from rapidfuzz.fuzz import partial_ratio_alignment

from mathaudit.overlap.passage import Passage
from mathaudit.overlap.tokens import STOP_WORDS, Token

LEAST_LIKENESS = 0.7
SAME_LETTERS = 0.97
_NUMBER, _NAME = "\x01", "\x02"
PRONOUNS = ("he", "she", "his", "her", "him", "hers", "himself", "herself", "mr", "mrs", "ms")
_UPWARD = "more older taller longer larger bigger greater heavier faster increases increased after largest"
_DOWNWARD = "less fewer younger shorter smaller lighter slower decreases decreased before smallest least"
_DIRECTIONS = dict.fromkeys([*_UPWARD.split(), "greatest", "maximum", "plus", "+"], 1)
_DIRECTIONS |= dict.fromkeys([*_DOWNWARD.split(), "minimum", "minus", "-"], -1)


class Skeletons:
    """Writes a text as one character a token, with one for any number and one for any name."""

    def __init__(self, problems: Iterable[Passage]) -> None:
        words = {
            token.text
            for problem in problems
            for at, token in enumerate(problem.tokens)
            if not token.is_number and not (token.is_capitalised and (at or token.stem))
        }
        # Past the surrogates. A word that the benchmark lacks may be a name in lower case.
        codes = {word: chr(0x10000 + at % 0xF0000) for at, word in enumerate(sorted(words | STOP_WORDS))}
        self._codes = codes | dict.fromkeys(PRONOUNS, _NAME)

    def of(self, tokens: Sequence[Token]) -> str:
        return "".join(
            _NUMBER
            if token.is_number
            else _NAME
            if token.is_capitalised and token.stem and at and tokens[at - 1].sentence == token.sentence
            else self._codes.get(token.text, _NAME)
            for at, token in enumerate(tokens)
        )


class Copy(NamedTuple):
    passage: Passage
    likeness: float
    """Of the two skeletons, from 0 to 1."""


def copy_in(tokens: Sequence[Token], skeleton: str, wanted: str) -> Copy | None:
    """The tokens whose skeleton is most like `wanted`, if any come near."""
    if not wanted or LCSseq.similarity(wanted, skeleton) < LEAST_LIKENESS * len(wanted):
        return None
    start, end = 0, len(skeleton)
    if len(skeleton) > len(wanted):
        if not (found := partial_ratio_alignment(wanted, skeleton, score_cutoff=90 * LEAST_LIKENESS)):
            return None
        start, end = found.dest_start, found.dest_end
    spans = [(first, last) for first in _edges(tokens, start) for last in _edges(tokens, end) if first < last]
    likeness, start, end = max(
        ((Indel.normalized_similarity(wanted, skeleton[first:last]), first, last) for first, last in spans),
        key=lambda span: span[0],
    )
    return Copy(Passage(tokens[start:end]), likeness) if likeness >= LEAST_LIKENESS else None


def _edges(tokens: Sequence[Token], place: int) -> list[int]:
    """The edges of sentences near a place, and then the place: a copy may be longer or shorter."""
    near = range(max(0, place - 8), min(len(tokens), place + 8) + 1)
    return [
        *(at for at in near if at in (0, len(tokens)) or tokens[at - 1].sentence != tokens[at].sentence),
        place,
    ]


def is_verbatim(problem: Passage, copy: Passage) -> bool:
    """The same numbers and names, and the same letters but for a slip."""
    ours, theirs = ("".join(token.text for token in passage.tokens) for passage in (problem, copy))
    if ours == theirs:
        return True
    return not is_renamed(problem, copy) and Indel.normalized_similarity(ours, theirs) >= SAME_LETTERS


def is_renamed(problem: Passage, copy: Passage) -> bool:
    has_other_names = problem.capitalised - copy.words and copy.capitalised - problem.words
    return bool(has_other_names) or Counter(_numbers(problem)) != Counter(_numbers(copy))


def needed_likeness(problem: Passage) -> float:
    """The shorter a problem, the likelier that another has its wording by chance."""
    return 0.82 + 0.009 * max(0, 28 - len(problem.tokens))


def has_other_mathematics(problem: Passage, copy: Passage, names: Collection[str]) -> bool:
    """Whether a near copy asks for something else, turns a relation round, or has more or fewer numbers."""
    asked = problem.asked - set(names)
    if len(asked) > 1 and 2 * len(asked & copy.words) < len(asked) and problem.asked != problem.words:
        return True
    ours, theirs = (Counter(_DIRECTIONS.get(token.text) for token in p.tokens) for p in (problem, copy))
    if (ours[1] - theirs[1]) * (ours[-1] - theirs[-1]) < 0:
        return True
    return len(problem.sequence) != len(copy.sequence) and len(_numbers(problem)) != len(_numbers(copy))


def _numbers(passage: Passage) -> list[str]:
    return [token.text for token in passage.tokens if token.is_number]
