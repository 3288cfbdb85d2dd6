"""Each loop agrees with its plain definition, both as Python and compiled."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse import csr_array

from mathaudit.leakage.matcher import codes, kernels
from mathaudit.leakage.matcher.sieve import Postings, Spans
from mathaudit.leakage.matcher.tokens import Passage, tokens_of

PARTS = """Ann|sold|twelve|1,200|3.5|.5|eggs.|hens,|(x+2)=y_1|\\sqrt{7}|x^2/3|2/3|a²|θ|≤|<=|&amp;|Äpfel|
\\left(|Tom's|well-known|$4|яблоки|zwei|hens;|'hens'|-selling|\\eggs|\\cdot|\\prod|lambda;|bought;|dozen's|\n""".split(
    "|"
)


@pytest.fixture(autouse=True, params=[math.inf, pytest.param(-1, marks=pytest.mark.slow)])
def credit(request, monkeypatch):
    monkeypatch.setattr(kernels.Kernel, "credit", request.param)


@pytest.fixture
def chance():
    return np.random.default_rng(0)


@pytest.mark.parametrize("kept", [5, 1_000])
def test_a_text_has_the_codes_of_its_words_tokens(chance, monkeypatch, kept):
    monkeypatch.setattr(codes, "_MAX_KEPT", kept)
    vocabulary = codes.Vocabulary([Passage(tokens_of(" ".join(PARTS[::2])))])
    for _ in range(30):
        texts = [" ".join(chance.choice(PARTS, size)) for size in chance.integers(0, 9, 4)]
        found, bounds = vocabulary.encode(texts)
        assert [found[start:end].tolist() for start, end in pairwise(bounds)] == [
            [vocabulary.code(token) for word in text.split() for token in tokens_of(word)] for text in texts
        ]


def test_keys_keep_their_numbers_as_the_table_grows(chance):
    numbering, plain = codes.Numbering(), {}
    for size in range(40):
        keys = chance.integers(-200, 200, size) << 55
        assert numbering.find(keys).tolist() == [plain.get(key, -1) for key in keys]
        assert numbering.add(keys).tolist() == [plain.setdefault(key, len(plain)) for key in keys]


def test_the_best_problems_are_those_of_a_product(chance):
    weights, needed = chance.random((30, 12)) * (chance.random((30, 12)) < 0.3), 2 * chance.random(12)
    terms, starts = chance.integers(-1, 30, 200), np.arange(0, 190, 5)
    rows, problems = Postings(csr_array(weights), needed, 3).best(terms, Spans(starts, starts + 10))
    for row, start in enumerate(starts):
        margins = weights[list({*terms[start : start + 10]} - {-1})].sum(axis=0) - needed
        assert problems[rows == row].tolist() == [at for at in np.argsort(-margins)[:3] if margins[at] >= 0]


@pytest.fixture
def cases(chance):
    """Forty spans of twenty terms, each with one of five problems of four terms."""
    starts, held = chance.integers(0, 80, 40), chance.integers(0, 12, 20)
    return chance.integers(0, 5, 40), starts, starts + 20, chance.integers(0, 12, 100), np.arange(6) * 4, held


def plainly(cases):
    problems, starts, ends, terms, _, held = cases
    for problem, start, end in zip(problems, starts, ends, strict=True):
        yield held[4 * problem : 4 * problem + 4].tolist(), terms[start:end].tolist()


def test_an_overlap_is_the_most_that_any_run_shares(cases):
    kernels.overlaps(*cases, np.zeros(12, np.int64), most := np.zeros(40, np.int64))
    assert most.tolist() == [
        max((Counter(ours) & Counter(span[at : at + 4])).total() for at in range(20))
        for ours, span in plainly(cases)
    ]


def test_a_tally_weighs_each_term_once_and_counts_it_each_time(cases):
    kernels.tally(*cases, np.arange(12.0), *np.full((2, 12), -1), sums := np.zeros(160))
    for found, (ours, span) in zip(sums.reshape(-1, 4).tolist(), plainly(cases), strict=True):
        sides = [[term for term in span if term and (term in ours) == is_ours] for is_ours in (True, False)]
        assert found == [*(sum(set(side)) for side in sides), *map(len, sides)]


def test_a_core_is_the_run_that_is_worth_most(cases):
    def worth(ours, run):
        return sum(term * (term in ours) - 2 for term in run)

    best = [
        max(worth(ours, span[start:end]) for end in range(21) for start in range(end + 1))
        for ours, span in plainly(cases)
    ]
    kernels.cores(*cases, np.arange(12.0), 1.0, 2.0, *np.full((2, 12), -1))
    assert [worth(ours, core) for ours, core in plainly(cases)] == best
