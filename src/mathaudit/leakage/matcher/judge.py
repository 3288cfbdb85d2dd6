"""Decide whether a passage is a copy of a problem, a rewording of it, or neither."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from operator import mul
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, LCSseq
from rapidfuzz.fuzz import partial_ratio_alignment

from mathaudit.errors import BadInput
from mathaudit.leakage.matcher.differences import Differences
from mathaudit.leakage.matcher.glossary import TERMS
from mathaudit.leakage.matcher.hits import Confidence, Kind
from mathaudit.leakage.matcher.tokens import STOP_WORDS, Passage, Rarity, Token, number_bits

MIN_SIMILARITY = 0.7
SAME_LETTERS = 0.97
_NUMBER, _NAME = "\x01", "\x02"
PRONOUNS = ("he", "she", "his", "her", "him", "hers", "himself", "herself", "mr", "mrs", "ms")
_UPWARD = "more older taller longer larger bigger greater heavier faster increases increased after largest"
_DOWNWARD = "less fewer younger shorter smaller lighter slower decreases decreased before smallest least"
_DIRECTIONS = dict.fromkeys([*_UPWARD.split(), "greatest", "maximum", "plus", "+"], 1)
_DIRECTIONS |= dict.fromkeys([*_DOWNWARD.split(), "minimum", "minus", "-"], -1)

SAME_STORY = 0.5
"""The least cosine of the terms of two related problems."""
SHORTEST = 4
_ODDS_PER_SIMILARITY = 25
_ODDS_PER_JARGON, _MOST_FOR_JARGON = 8, 4
_ODDS_OF_COUNTING = 2
_LONG_RUN = 10
_FRAME_MARGIN = 0.1
_ODDS_OF_ANSWER = {True: 1.5, False: -5.0, None: 0.0}
_ODDS_OF_OPERATIONS = {True: 0.4, False: -2.0, None: 0.0}

_ODDS_PER_LONE_SYMBOL = 0.8
MOST_FOR_FORMULAS = 4
_BARE_ODDS = -2.5
_SURE_ODDS = {Kind.VERBATIM: 0, Kind.RENAMED: 2.5, Kind.REWORDED: 4, Kind.TRANSLATED: 4}

NEIGHBOURS = 2
_UNCERTAIN_ODDS = -8, 5
"""The odds between which a model is asked. It is too slow to ask about everything."""
_NEUTRAL_COSINE = {Kind.REWORDED: 0.78, Kind.TRANSLATED: 0.68}
_ODDS_PER_COSINE = {Kind.REWORDED: 20, Kind.TRANSLATED: 30}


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
    similarity: float
    """Of the two skeletons, from 0 to 1."""
    longest_run: int
    """The most tokens in a row that they share."""


def copy_in(tokens: Sequence[Token], skeleton: str, wanted: str) -> Copy | None:
    """The tokens whose skeleton is most like `wanted`, if any come near."""
    if not wanted or LCSseq.similarity(wanted, skeleton) < MIN_SIMILARITY * len(wanted):
        return None
    start, end = 0, len(skeleton)
    if len(skeleton) > len(wanted):
        if not (found := partial_ratio_alignment(wanted, skeleton, score_cutoff=90 * MIN_SIMILARITY)):
            return None
        start, end = found.dest_start, found.dest_end
    spans = [(first, last) for first in _edges(tokens, start) for last in _edges(tokens, end) if first < last]
    similarity, start, end = max(
        ((Indel.normalized_similarity(wanted, skeleton[first:last]), first, last) for first, last in spans),
        key=lambda span: span[0],
    )
    if similarity < MIN_SIMILARITY:
        return None
    *blocks, _ = Indel.opcodes(wanted, skeleton[start:end]).as_matching_blocks()
    # Other first or last words align with nothing, yet they may ask for something else.
    first, last = blocks[0], blocks[-1]
    opening, closing = tokens[start].sentence, tokens[end - 1].sentence
    reach = max(0, start + first.b - first.a), start + last.b + len(wanted) - last.a
    span = [
        *(token for token in tokens[reach[0] : start] if token.sentence == opening),
        *tokens[start:end],
        *(token for token in tokens[end : reach[1]] if token.sentence == closing),
    ]
    return Copy(Passage(span), similarity, max(block.size for block in blocks))


def _edges(tokens: Sequence[Token], place: int) -> list[int]:
    """The edges of sentences near a place, and then the place: a copy may be longer or shorter."""
    near = range(max(0, place - 8), min(len(tokens), place + 8) + 1)
    return [
        *(at for at in near if at in (0, len(tokens)) or tokens[at - 1].sentence != tokens[at].sentence),
        place,
    ]


def is_verbatim(problem: Passage, copy: Passage) -> bool:
    """The same numbers and names, and the same letters but for a typo."""
    ours, theirs = ("".join(token.text for token in passage.tokens) for passage in (problem, copy))
    if ours == theirs:
        return True
    return not is_renamed(problem, copy) and Indel.normalized_similarity(ours, theirs) >= SAME_LETTERS


def is_renamed(problem: Passage, copy: Passage) -> bool:
    has_other_names = problem.capitalised - copy.words and copy.capitalised - problem.words
    return bool(has_other_names) or Counter(_numbers(problem)) != Counter(_numbers(copy))


def _needed_similarity(problem: Passage) -> float:
    """The shorter a problem, the likelier that another has its wording by chance."""
    needed = 0.82 + 0.009 * max(0, 28 - len(problem.tokens))
    is_telling = sum(token.text not in STOP_WORDS for token in problem.tokens) >= SHORTEST
    return min(needed, 0.99) if is_telling else needed


def _has_same_frame(problem: Passage, copy: Passage) -> bool:
    """Whether several numbers each stand between the same words, as when a story's subject is changed."""
    ours, theirs = (
        [(one[at - 1].text, one[at + 1].text) for at in range(1, len(one) - 1) if one[at].is_number]
        for one in (problem.tokens, copy.tokens)
    )
    return len(ours) > 2 and ours == theirs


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


class Features(NamedTuple):
    """What the odds of a rewording are computed from."""

    cosine: float
    """Of the two sets of words, formulas and numbers, by rarity."""
    word_bits: float
    number_bits: float
    order: float
    """The share of the numbers that come in the same order."""
    counted: float
    """The share of the numbers that stand beside the same word."""
    name: float
    asked: float
    """The share of the question's last sentence that the passage has."""
    lone_bits: float
    """Of the numbers that only one has."""
    length: float
    """How far the ratio of the lengths is from 1."""


WEIGHTS = Features(
    cosine=7.99,
    word_bits=2.17,
    number_bits=0.3,
    order=6.71,
    counted=3.28,
    name=1.87,
    asked=3.11,
    lone_bits=-1.07,
    length=-2.03,
)
# The fitted intercept less 1: innocent problems are commoner in use than in the fit.
INTERCEPT = -21.0


def features_of(problem: Passage, passage: Passage, rarity: Rarity) -> Features:
    shared = rarity.bits(problem.terms & passage.terms)
    ours, theirs = rarity.bits(problem.terms), rarity.bits(passage.terms)
    our_numbers, their_numbers = number_bits(problem.numbers), number_bits(passage.numbers)
    common = number_bits(problem.numbers & passage.numbers)
    lone = (problem.numbers - passage.numbers - passage.hints) | (
        passage.numbers - problem.numbers - problem.hints
    )
    in_order = LCSseq.similarity(problem.sequence, passage.sequence)
    alike = {number for number, _ in problem.counted & passage.counted}
    return Features(
        word_bits=math.log1p(shared),
        cosine=(shared + common) / math.sqrt((ours + our_numbers) * (theirs + their_numbers) or 1),
        number_bits=min(common, 40),
        order=(2 * in_order + 1) / (len(problem.sequence) + len(passage.sequence) + 1),
        counted=(len(alike) + 0.5) / (len(problem.numbers | passage.numbers) + 1),
        name=bool(problem.capitalised & passage.words or passage.capitalised & problem.words),
        asked=rarity.bits(problem.asked & passage.words) / (rarity.bits(problem.asked) + 1),
        lone_bits=math.log1p(number_bits(lone)),
        length=abs(math.log(len(passage.tokens) / len(problem.tokens))),
    )


def log_odds(features: Features) -> float:
    return INTERCEPT + math.fsum(map(mul, WEIGHTS, features))


class Judgement(NamedTuple):
    kind: Kind
    log_odds: float
    start: int
    end: int
    words: set[str]
    numbers: set[str]
    shares_story: bool = True
    measures: tuple[float, ...] = ()
    """What the odds were computed from, where they come from fitted weights."""

    def given(self, same_answer: bool | None, same_operations: bool | None) -> "Judgement":
        """A rewording keeps the answer, and a renaming keeps the operations."""
        is_reworded = self.kind in (Kind.REWORDED, Kind.TRANSLATED)
        more = _ODDS_OF_ANSWER[same_answer] if is_reworded else _ODDS_OF_OPERATIONS[same_operations]
        return self._replace(log_odds=self.log_odds + more)

    @property
    def score(self) -> float:
        return round(0.5 + math.tanh(self.log_odds / 4) / 2, 4)

    def despite(self, found: Differences) -> "Judgement":
        if found.is_damaged:
            return self._replace(kind=Kind.VERBATIM, log_odds=_SURE_ODDS[Kind.REWORDED])
        if found.is_another:
            return self._replace(kind=Kind.RELATED, log_odds=-math.inf, shares_story=True)
        kind = Kind.RENAMED if self.kind is Kind.VERBATIM and found.is_redrawn else self.kind
        more = -_ODDS_PER_LONE_SYMBOL * found.lone
        if kind is Kind.REWORDED and not found.lone:
            more = MOST_FOR_FORMULAS * min(1, 1.5 * found.shared)
        return self._replace(kind=kind, log_odds=self.log_odds + more)

    def confidence(self, found: Differences, same_answer: bool | None) -> Confidence:
        """Sure where the evidence is ample, and none of it points the other way."""
        should_agree = self.kind in (Kind.REWORDED, Kind.TRANSLATED)
        has_doubt = found.lone or found.is_damaged or (should_agree and same_answer is False)
        is_ample = self.log_odds >= _SURE_ODDS.get(self.kind, math.inf)
        return Confidence.SURE if is_ample and not has_doubt else Confidence.LIKELY


def _judgement(kind: Kind, odds: float, passage: Passage) -> Judgement:
    return Judgement(
        kind, odds, passage.tokens[0].start, passage.tokens[-1].end, passage.words, passage.numbers
    )


def as_copy(problem: Passage, copy: Copy) -> Judgement | None:
    if len(problem.tokens) >= SHORTEST and is_verbatim(problem, copy.passage):
        return _judgement(Kind.VERBATIM, math.inf, copy.passage)
    margin = copy.similarity - _needed_similarity(problem)
    if copy.longest_run >= _LONG_RUN and _has_same_frame(problem, copy.passage):
        margin += _FRAME_MARGIN
    if margin < -0.05:
        return None
    if has_other_mathematics(problem, copy.passage, problem.capitalised):
        return _judgement(Kind.RELATED, -math.inf, copy.passage)
    kind = Kind.RENAMED if is_renamed(problem, copy.passage) else Kind.REWORDED
    return _judgement(kind, _ODDS_PER_SIMILARITY * margin, copy.passage)


def as_rewording(problem: Passage, passage: Passage, rarity: Rarity) -> Judgement:
    features = features_of(problem, passage, rarity)
    judged = _judgement(Kind.REWORDED, log_odds(features) - _odds_of_jargon(problem, passage), passage)
    return judged._replace(
        shares_story=story_cosine(problem, passage, rarity) >= SAME_STORY, measures=features
    )


def _odds_of_jargon(problem: Passage, passage: Passage) -> float:
    """The weights were fitted on stories, whose words say more than mathematics' terms or `1, 2, 3, 4`."""
    shared = problem.words & passage.words
    odds = min(_MOST_FOR_JARGON, _ODDS_PER_JARGON * len(shared & TERMS) / (len(shared) + 1))
    odds += _ODDS_OF_COUNTING * all("2 3 4 5" in " ".join(one.sequence) for one in (problem, passage))
    return odds / 4 if len(problem.numbers) > 1 and problem.numbers == passage.numbers else odds


def as_bare_formula(problem: Passage, judged: Judgement) -> Judgement:
    """With no words to weigh, the same numbers bring a text near enough for its formula to decide."""
    is_bare = len(problem.words) < 2 and judged.numbers == problem.numbers
    return judged._replace(log_odds=max(judged.log_odds, _BARE_ODDS)) if is_bare else judged


def story_cosine(problem: Passage, passage: Passage, rarity: Rarity) -> float:
    sizes = rarity.bits(problem.terms) * rarity.bits(passage.terms)
    return rarity.bits(problem.terms & passage.terms) / math.sqrt(sizes or 1)


def strongest(judgements: Sequence[Judgement]) -> Judgement:
    """Combine the judgements of a problem. A copy keeps its kind, but takes a rewording's higher odds."""
    first, *others = judgements
    if first.kind is Kind.RELATED or not others:
        return first
    best = max(judgements, key=lambda judgement: judgement.log_odds)
    return best._replace(kind=first.kind, shares_story=True) if first.log_odds >= 0 else best


class Embeddings:
    """A second opinion from a sentence-embedding model, for the `embeddings` extra."""

    def __init__(self, questions: Sequence[str], model: str) -> None:
        try:
            from sentence_transformers import SentenceTransformer
            from transformers.utils.logging import disable_progress_bar
        except ImportError:
            raise BadInput("Embeddings need an extra: pip install 'mathaudit[embeddings]'") from None
        from mathaudit.io.certificates import users_authorities

        disable_progress_bar()
        try:
            with users_authorities():
                self._model = SentenceTransformer(model, device="cpu")
        except (OSError, ValueError) as error:
            raise BadInput(f"Cannot load the model {model}: {str(error).splitlines()[0]}") from None
        self._questions = questions
        self._of = lru_cache(maxsize=64)(lambda text: self._embedded([text])[0])

    @cached_property
    def _problems(self) -> NDArray[np.float32]:
        return self._embedded(self._questions)

    def _embedded(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.asarray(self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False))

    def nearest(self, text: str) -> list[int]:
        """The problems that are closest in meaning."""
        cosines = self._problems @ self._of(text)
        return list(map(int, np.argsort(-cosines, kind="stable")[:NEIGHBOURS]))

    def weighed(self, text: str, problem: int, judged: Judgement) -> Judgement:
        if (
            judged.kind not in _NEUTRAL_COSINE
            or not _UNCERTAIN_ODDS[0] < judged.log_odds < _UNCERTAIN_ODDS[1]
        ):
            return judged
        cosine = float(self._problems[problem] @ self._of(text[judged.start : judged.end]))
        more = _ODDS_PER_COSINE[judged.kind] * (round(cosine, 3) - _NEUTRAL_COSINE[judged.kind])
        return judged._replace(log_odds=judged.log_odds + more)
