"""Split text into tokens, and find the passage of it that is most like a problem."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import Stemmer

from mathaudit.leakage.matcher.quantities import (
    CONTINUATIONS,
    HINTS,
    LONGEST,
    NUMBER_WORDS,
    number_at,
    spelled,
    spelling_of,
    surprise,
)
from mathaudit.leakage.matcher.signs import (
    COMMANDS,
    GREEK,
    LAYOUT,
    LOWERED,
    LOWERED_LETTERS,
    OPERATORS,
    RAISED,
    RAISED_LETTERS,
    SIGNS,
    SPELLING,
    VULGAR,
    plain,
)

_FRACTION = re.compile(
    r"\\[dtc]?frac ?(?:\{(\d{1,9})\}|(\d)) ?(?:\{(\d{1,9})\}|(\d))|\{(\d{1,9}) ?\\over ?(\d{1,9})\}"
)
_GROUPED = re.compile(r"(?<!\d)\d{1,3}(?:(?:,\\!|\{,\}) ?\d{3})+")
_ENTITY = "&(?:minus|lt|gt|le|ge|ne|radic|pi|theta|alpha|beta|sup[23]|frac[13][24]);"
_APART = RAISED + LOWERED + RAISED_LETTERS + LOWERED_LETTERS + VULGAR + GREEK
_ATOM = (
    rf"[^\W\d_{_APART}]++|\d++(?:,\d{{3}}(?!\d))*+(?:[.,]\d++)?|(?<![\w.])\.\d++|[<>]=|[+=<>⁺⁻⁼₊₋₌{SIGNS}]"
    rf"|[{RAISED}]++|[{LOWERED}]++|[Α-Ωά-ώ]{{4,}}+|[{_APART}]|\\(?:{'|'.join(COMMANDS)})(?![a-z])"
    rf"|{_ENTITY}"
)
_MARKUP = (
    rf"(?!{_ENTITY})&#?\w{{2,7}};"
    r"|</?[a-z][a-z0-9]*(?: [^<>=]+=[^<>]{0,200})?/?>|['’]s\b|\[(?:(?<=sqrt\[)|(?<=√\[))\d+\]"
    rf"|\\(?:(?:{'|'.join(LAYOUT + OPERATORS)}|n)(?![a-z])"
    r"|(?:begin|end)\{[a-z]+\*?\}(?:\{[lcr|]+\})?)"
)
_END = (
    r"[.?!](?=[\s\"”)<]|$)|[。？！]|\n\s*\n|\n(?=(?-i:[A-Z#]))"
    r"|\s(?=(?:answer|solution|question|problem):|####)"
)
# Most of a text is plain words, which the first branch takes several times faster than the others would.
_ATOMS_AND_ENDS = re.compile(
    rf" ?([a-zA-Z]++)(?![\w:])|(?i:{_MARKUP}|({_ATOM}|[-–](?![a-z]{{2}})(?<![a-z]{{2}}.))|({_END}))"
)
_OVER = re.compile(rf"\s*[/∕]\s*\d++(?![\^{RAISED}])")
_SENTENCE_END = 3
_BREAK = re.compile(r"(?:-\r?\n[ \t]*|[\u00ad\u200b-\u200d\u2060])([a-z]+)")
DRAWING = re.compile(r"\[asy\](?:[^[]|\[(?!/?asy\]))*+\[/asy\]")

_COMMON = """a about after all also am an and another any are as at be because been before being both but
    by can could did do does doing each every for from had has have having he her hers herself him himself
    his how i if in into is it its just many me much my no not now of on only or other our out she should
    so some than that the their them themselves then there these they this those through to total up us
    was we were what when where which while who whose will with would you your number amount question
    answer problem find given let calculate determine compute mr mrs ms such suppose satisfy
    satisfies satisfying value values possible express enter form begin end evaluate frac"""
STOP_WORDS = frozenset(_COMMON.split())
_ALIKE = """least smallest minimum minimize minimal fewest; largest greatest maximum maximize maximal
    biggest; divisor divisors factor factors; mod modulo residue; distinct different; root roots
    zeros zeroes; buy buys bought buying purchase purchases purchased purchasing; sell sells sold selling;
    pay pays paid; spend spends spent; eat eats ate eaten consume consumes consumed; make makes made; give
    gives gave; take takes took; get gets got receive receives received; child children kid kids; foot
    feet; man men; woman women; person people; left remain remains remaining remainder rest; day days
    daily; cost costs price prices priced; need needs needed require requires required; start starts
    begins began; sin sine; cos cosine; tan tangent; choose binom"""
_SAME_SENSE = {word: group.split()[0] for group in _ALIKE.split(";") for word in group.split()}
_PLAIN_WORD = re.compile(r"[-'\\]?([a-z]{3,})(?:;|'s?)?")
_SPECIAL_WORDS = STOP_WORDS.union(_SAME_SENSE, NUMBER_WORDS, SPELLING, COMMANDS, LAYOUT, OPERATORS)

SHAPE_LENGTH = 4
VARIABLE = "x"

# As if this many more problems had been seen, so that a word is still rare in a small benchmark.
_UNSEEN = 100
_FORMULA_WEIGHT = 0.5

TOKEN_COST = 0.35
"""In bits. A run grows while it gains more than this a token."""
REPEAT = 0.2
"""The share of its bits that a term gains when it comes again."""
_REACH = 5
_MARGIN = 12
ASKING = frozenset(["how", "what", "calculate", "determine", "find", "compute"])
_HEADINGS = frozenset(["answer", "solution", "question", "problem"])


class Token(NamedTuple):
    start: int
    end: int
    text: str
    """In lower case, or a number's one spelling."""
    stem: str | None
    is_number: bool
    is_capitalised: bool
    sentence: int


def normalised(text: str) -> str:
    """Join hyphenated words, simplify numbers and blank out drawings. Offsets do not change."""
    if "[asy]" in text:
        text = DRAWING.sub(lambda found: " " * len(found[0]), text)
    if ",\\!" in text or "{,}" in text:
        text = _GROUPED.sub(lambda found: re.sub(r"\D", "", found[0]).ljust(len(found[0])), text)
    if "frac" in text or "\\over" in text:
        text = _FRACTION.sub(lambda found: "/".join(filter(None, found.groups())).center(len(found[0])), text)
    if "-\n" in text or "-\r" in text or not text.isascii():
        text = _BREAK.sub(lambda found: found[1].ljust(len(found[0])), text)
    return text


def tokens_of(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """Words, numbers and signs. Powers, products and quotients leave no sign: many texts lose theirs."""
    tokens, sentence = [], 0
    for found in _ATOMS_AND_ENDS.finditer(text, start, len(text) if end is None else end):
        if (group := found.lastindex) == _SENTENCE_END:
            sentence += 1
        elif group:
            # A NamedTuple's own constructor would take a third of the time.
            tokens.append(tuple.__new__(Token, (*found.span(group), *_reading(found[group]), sentence)))
    return [token for token in _with_long_numbers(tokens, text) if token.text != "/"]


def plain_stems(spellings: Iterable[str], but: Collection[str]) -> dict[str, str]:
    """As `tokens_of`, but many times quicker: the stem of each lower-case spelling that is one plain word."""
    found = filter(None, map(_PLAIN_WORD.fullmatch, spellings))
    words = {one[0]: word for one in found if (word := one[1]) not in _SPECIAL_WORDS and word not in but}
    return dict(zip(words, Stemmer.Stemmer("english", 0).stemWords(words.values()), strict=True))


@lru_cache(maxsize=2**16)
def _reading(atom: str) -> tuple[str, str | None, bool, bool]:
    word = plain(atom)
    if spelling := spelling_of(word):
        return spelling, None, True, False
    return word, stem_of(word), False, atom[0].isupper() and not atom.isupper()


def _with_long_numbers(tokens: list[Token], text: str) -> list[Token]:
    """With one token for each number of several, such as `twenty five`."""
    joined: list[Token] = []
    done = 0
    for at in [at for at, token in enumerate(tokens[:-1]) if token.is_number or token.text == "a"]:
        first, second = tokens[at : at + 2]
        if at >= done and plain(text[second.start : second.end]) in CONTINUATIONS:
            if second.text == "/" and not _is_fraction(first, second, text):
                continue
            words = [plain(text[token.start : token.end]) for token in tokens[at : at + LONGEST]]
            if number := number_at(words, 0):
                value, count = number
                end = tokens[at + count - 1].end
                joined += tokens[done:at]
                joined.append(Token(first.start, end, spelled(value), None, True, False, first.sentence))
                done = at + count
    return joined + tokens[done:]


def _is_fraction(number: Token, slash: Token, text: str) -> bool:
    """Not the `2/3` of `x^2/3`, `x²/3`, `√2/3`, `(x + 2)/3` or `2/(3 + x)`."""
    is_bound = text[number.start - 1 : number.start] in ("^", "_", "√") or not text[number.start].isdecimal()
    return text[slash.start] == "⁄" or (not is_bound and bool(_OVER.match(text, number.end)))


@lru_cache(maxsize=2**16)
def stem_of(word: str) -> str | None:
    """None for a sign, a letter or a word that says nothing of a problem's story."""
    if len(word) < 3 or word in STOP_WORDS or not word.isalpha():
        return None
    # A stemmer may not be shared by threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(_SAME_SENSE.get(word, word)))


def symbol_of(token: Token) -> str | None:
    """None for a word. Two letters are taken for a product of variables."""
    if not token.text.isalpha():
        return token.text
    is_variable = len(token.text) == 1 or (len(token.text) == 2 and token.text not in STOP_WORDS)
    return VARIABLE if is_variable else None


def shapes_of(tokens: Sequence[Token]) -> Iterator[tuple[str, ...]]:
    run: list[str] = []
    for symbol in map(symbol_of, tokens):
        run = [*run[1 - SHAPE_LENGTH :], symbol] if symbol else []
        if len(run) == SHAPE_LENGTH:
            yield tuple(run)


class Passage:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.words = {token.stem for token in tokens if token.stem}
        # `one` is as often a pronoun or an article as a quantity.
        self.sequence = [token.text for token in tokens if token.is_number and token.text != "1"]
        self.numbers = set(self.sequence)

    @cached_property
    def shapes(self) -> set[str]:
        return set(map(" ".join, shapes_of(self.tokens)))

    @cached_property
    def terms(self) -> set[str]:
        return self.words | self.shapes

    @cached_property
    def hints(self) -> set[str]:
        return {HINTS[token.text] for token in self.tokens if token.text in HINTS}

    @cached_property
    def capitalised(self) -> set[str]:
        return {token.stem for token in self.tokens if token.stem and token.is_capitalised}

    @cached_property
    def asked(self) -> set[str]:
        """The words of the last sentence."""
        return {
            token.stem for token in self.tokens if token.stem and token.sentence == self.tokens[-1].sentence
        }

    @cached_property
    def counted(self) -> set[tuple[str, str]]:
        """Each number with each word near it."""
        return {
            (token.text, near.stem)
            for place, token in enumerate(self.tokens)
            if token.is_number and token.text != "1"
            for near in self.tokens[max(0, place - 2) : place + 4]
            if near.stem
        }


class Rarity:
    """Each term's inverse document frequency among the benchmark's problems, in bits."""

    def __init__(self, passages: Collection[Passage]) -> None:
        counts = Counter(term for passage in passages for term in passage.terms)
        self._unknown = math.log2(len(passages) + _UNSEEN)
        self._bits = {term: self._unknown - math.log2(count + 1) for term, count in counts.items()}

    def of(self, term: str) -> float:
        bits = self._bits.get(term, self._unknown)
        return bits * _FORMULA_WEIGHT if " " in term else bits

    def bits(self, terms: Iterable[str]) -> float:
        return math.fsum(map(self.of, terms))  # Exact, so the order of a set cannot change a score.


def number_bits(numbers: Iterable[str]) -> float:
    return math.fsum(map(surprise, numbers))


class PassageFinder:
    """Finds where among some tokens a problem most likely lies. A span ends before its last index."""

    def __init__(self, tokens: Sequence[Token], rarity: Rarity) -> None:
        self._tokens, self._rarity = tokens, rarity
        self._terms = [token.text if token.is_number else token.stem for token in tokens]
        self._sentences: list[range] = []
        for _, group in groupby(tokens, attrgetter("sentence")):
            start = self._sentences[-1].stop if self._sentences else 0
            self._sentences.append(range(start, start + len(list(group))))
        self._sentence_at = [at for at, sentence in enumerate(self._sentences) for _ in sentence]

    def nearest(self, problem: Passage) -> Sequence[Token]:
        """The passage that is most like the problem, from the start of its story to its question."""
        if not (core := self._core(problem)):
            return []
        start, end = self._opening(core[0]), min(self._sentence(core[1]).stop, core[1] + 2 * _MARGIN)
        room = len(problem.tokens) + 30
        terms = {term for term in self._terms[start:end] if term and term.isalpha()}
        end = self._through_question(start, end, terms, room)
        return self._tokens[self._from_story(start, terms, room) : end]

    def _sentence(self, place: int) -> range:
        return self._sentences[self._sentence_at[place]]

    def _core(self, problem: Passage) -> tuple[int, int] | None:
        """The first and last token of the run in which the problem's terms most outweigh the other tokens."""
        bits = {word: self._rarity.of(word) for word in problem.words}
        bits |= {number: 1.5 * surprise(number) for number in problem.numbers}
        places = [(at, term) for at, term in enumerate(self._terms) if term in bits]
        best, core, longest = 0.0, None, 2 * len(problem.tokens) + 30
        for at, (first, _) in enumerate(places):
            if at and first - places[at - 1][0] < 4:
                continue
            seen, gain = set(), 0.0
            for last, term in places[at:]:
                if last - first > longest:
                    break
                gain += bits[term] * (REPEAT if term in seen else 1)
                seen.add(term)
                if (worth := gain - TOKEN_COST * (last - first)) > best:
                    best, core = worth, (first, last)
        return core

    def _opening(self, place: int) -> int:
        """The start of the sentence, or a capital inside it: pasted text need not follow a full stop."""
        start = self._sentence(place).start
        for at in range(place, max(start, place - 2 * _MARGIN), -1):
            token = self._tokens[at]
            if token.is_capitalised and (not token.stem or at - start > _MARGIN):
                return at
        return start if place - start <= 2 * _MARGIN else place - _MARGIN // 2

    def _asks(self, span: range) -> bool:
        return any(self._tokens[at].text in ASKING for at in span)

    def _has_heading(self, sentence: range) -> bool:
        return self._tokens[sentence.start].text in _HEADINGS

    def _through_question(self, start: int, end: int, terms: set[str], room: int) -> int:
        """Extend a span that has no question to the next one, even if that asks for something else."""
        following = self._sentence_at[end - 1] + 1
        if not self._asks(range(start, end)):
            for sentence in self._sentences[following : following + _REACH]:
                if self._has_heading(sentence) or sentence.stop - end > room:
                    break
                if self._asks(sentence):
                    return end if terms.isdisjoint(self._terms[end : sentence.stop]) else sentence.stop
        return end

    def _from_story(self, start: int, terms: set[str], room: int) -> int:
        """Back to the text's start, a heading or an earlier question, if that is near and on one subject."""
        at = self._sentence_at[start]
        if start != self._sentences[at].start:
            return start
        while at and not self._has_heading(self._sentences[at]) and not self._asks(self._sentences[at - 1]):
            at -= 1
            if start - self._sentences[at].start > room:
                return start
        story = self._sentences[at].start
        return start if terms.isdisjoint(self._terms[story:start]) else story
