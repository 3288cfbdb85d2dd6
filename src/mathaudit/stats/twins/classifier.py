"""Can a classifier tell two samples apart? A permutation test of a ridge classifier's cross-validated AUC."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

FOLDS = 5
SHUFFLES = 499
VOCABULARY = 300

Matrix = NDArray[np.float64]


class Telling(NamedTuple):
    first: Matrix
    second: Matrix
    """Each row's score from a classifier that was trained without it."""
    p_value: float


def tell_apart(features: Matrix, first_rows: int, rng: np.random.Generator) -> Telling:
    """The first sample's rows come first. Ridge is linear in its labels, so one solve fits every shuffle."""
    count, width = features.shape
    spread = features.std(axis=0)
    x = (features - features.mean(axis=0)) / np.where(spread > 1e-9, spread, np.inf)
    truth = (np.arange(count) >= first_rows).astype(float)
    labels = np.column_stack([truth, *(rng.permutation(truth) for _ in range(SHUFFLES))])
    gram, moments, totals = x.T @ x + width * np.eye(width), x.T @ labels, labels.sum(axis=0)
    scores = np.empty_like(labels)
    for held in np.array_split(rng.permutation(count), FOLDS):
        share = (totals - labels[held].sum(axis=0)) / (count - len(held))
        # The training rows' moments about their own share, as the whole less the rows held out.
        trained = moments - x[held].T @ (labels[held] - share)
        scores[held] = x[held] @ np.linalg.solve(gram - x[held].T @ x[held], trained)
    scores = scores.round(9)  # Equal rows tie, whatever the order of the sums.
    rank_sums = (stats.rankdata(scores, axis=0) * labels).sum(axis=0)
    return Telling(scores[:first_rows, 0], scores[first_rows:, 0], float(np.mean(rank_sums >= rank_sums[0])))


def measure_features(measures: Matrix) -> Matrix:
    """Ranks and their products, which show a difference in spread or in how two measures go together."""
    ranks = stats.rankdata(measures, axis=0, nan_policy="omit")
    centred = np.nan_to_num(ranks - np.nanmean(ranks, axis=0)).T
    return np.column_stack([*centred, *(a * b for a, b in combinations_with_replacement(centred, 2))])


def word_features(questions: Sequence[Sequence[str]]) -> Matrix:
    """Which of the commonest words each question has. They are chosen without regard to the labels."""
    counts = Counter(word for words in questions for word in dict.fromkeys(words) if not word[-1].isdigit())
    columns = {word: column for column, (word, _) in enumerate(counts.most_common(VOCABULARY))}
    features = np.zeros((len(questions), max(1, len(columns))))
    for row, words in enumerate(questions):
        features[row, [columns[word] for word in words if word in columns]] = 1
    return features
