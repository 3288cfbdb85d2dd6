"""Know a question again by a short digest, in another file or inside a prompt."""

import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple, Self

# Blanks, case, quotation marks and LaTeX's brackets differ between copies of a question. Signs do not.
_WORD = re.compile(r"[^\W_]+|[-+*/^=<>]")
_OPENING = 4
# A shorter question, such as `Find x`, is as likely a part of another.
_LEAST_WRAPPED = 6
# Fewer questions may share a line by chance.
_LEAST_TO_UNWRAP = 3


class Digest(NamedTuple):
    """A question's count of words, and the checksums of its first words and of all."""

    words: int
    opening: int
    whole: int

    @classmethod
    def of(cls, question: str) -> Self:
        words = _words_of(question)
        return cls(len(words), _checksum(words[:_OPENING]), _checksum(words))

    @classmethod
    def parse(cls, line: str) -> Self:
        return cls(*(int(field, 16) for field in line.split()))

    def __str__(self) -> str:
        return " ".join(f"{field:x}" for field in self)


class Questions:
    """A benchmark's questions, numbered from 0 as they are added."""

    def __init__(self, digests: Iterable[Digest] = ()) -> None:
        self._items: defaultdict[Digest, list[int]] = defaultdict(list)
        self._lengths: defaultdict[int, set[int]] = defaultdict(set)
        self.count = 0
        for digest in digests:
            self.add(digest)

    def add(self, digest: Digest) -> None:
        if digest.words:
            self._items[digest].append(self.count)
        if digest.words >= _LEAST_WRAPPED:
            self._lengths[digest.opening].add(digest.words)
        self.count += 1

    def equal_to(self, text: str) -> list[int]:
        """The items whose question is `text`."""
        return self._items.get(Digest.of(text), [])

    def inside(self, text: str) -> list[int]:
        """The items whose question a prompt asks. That is its last, since shots come first."""
        words, found = _words_of(text), []
        for start in range(len(words)):
            opening = _checksum(words[start : start + _OPENING])
            for length in self._lengths.get(opening, ()):
                digest = Digest(length, opening, _checksum(words[start : start + length]))
                if digest in self._items:
                    found.append((start + length, digest))
        return self._items[max(found)[1]] if found else []


def unwrapped(prompts: Sequence[str]) -> list[str]:
    """The prompts without the lines, and any label such as `Question:`, that open or close them all."""
    distinct = list(set(filter(None, prompts)))
    if len(distinct) < _LEAST_TO_UNWRAP:
        return list(prompts)
    opening = re.match(r"(?s)(?:.*\n)?(?:[^\n:]{1,20}: +)?", _shared_start(distinct))
    assert opening
    ending = _shared_start([prompt[opening.end() :][::-1] for prompt in distinct])[::-1]
    ending = "".join(ending.partition("\n")[1:])
    return [prompt[opening.end() :].removesuffix(ending).strip() for prompt in prompts]


def _shared_start(texts: Sequence[str]) -> str:
    pairs = zip(min(texts), max(texts), strict=False)
    return "".join(first for first, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _checksum(words: Sequence[str]) -> int:
    return zlib.crc32(" ".join(words).encode())
