"""A second opinion from a sentence-embedding model, for the `embeddings` extra."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from mathaudit.errors import BadInput
from mathaudit.leakage.matcher.hits import Kind
from mathaudit.leakage.matcher.judge import Judgement

NEIGHBOURS = 2
_DOUBTFUL = -8, 5
"""The odds between which a model is asked. It is too slow to ask about everything."""
_NEUTRAL_COSINE = {Kind.REWORDED: 0.78, Kind.TRANSLATED: 0.68}
_ODDS_PER_COSINE = {Kind.REWORDED: 20, Kind.TRANSLATED: 30}


class Meanings:
    def __init__(self, questions: Sequence[str], model: str) -> None:
        try:
            from sentence_transformers import SentenceTransformer
            from transformers.utils.logging import disable_progress_bar
        except ImportError:
            raise BadInput("Embeddings need an extra: pip install 'mathaudit[embeddings]'") from None
        disable_progress_bar()
        try:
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
        if judged.kind not in _NEUTRAL_COSINE or not _DOUBTFUL[0] < judged.log_odds < _DOUBTFUL[1]:
            return judged
        cosine = float(self._problems[problem] @ self._of(text[judged.start : judged.end]))
        more = _ODDS_PER_COSINE[judged.kind] * (round(cosine, 3) - _NEUTRAL_COSINE[judged.kind])
        return judged._replace(log_odds=judged.log_odds + more)
