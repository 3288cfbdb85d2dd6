"""Which train items each harness puts in its GSM8K prompts by default."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Shot:
    """A train item that a harness shows, and the number of test items whose prompt holds it."""

    harness: str
    train_item: int
    shown_to: int


def default_shots(train_size: int, test_size: int) -> Iterator[Shot]:
    """Each harness's shots, in train order. A train split smaller than the shot count is shown whole."""
    for harness, draw in (("lm-eval-0.4.13", lm_eval_prompts), ("inspect-evals-0.28.0", inspect_prompts)):
        shown = Counter(item for prompt in draw(train_size, test_size) for item in prompt)
        for item in sorted(shown):
            yield Shot(harness, item, shown[item])


def lm_eval_prompts(train_size: int, test_size: int) -> list[list[int]]:
    """Each test item's shots: five fresh ones from one generator, as in a single-process run."""
    generator = Random(1234)
    return [generator.sample(range(train_size), min(5, train_size)) for _ in range(test_size)]


def inspect_prompts(train_size: int, test_size: int) -> list[list[int]]:
    """Each test item's shots: always the first ten after `datasets` shuffles the split with seed 42."""
    from numpy.random import default_rng  # slow to import

    shots: list[int] = default_rng(42).permutation(train_size)[:10].tolist()
    return [shots] * test_size
