"""Make the variants of one problem."""

import re
from collections.abc import Iterator
from itertools import chain, cycle, islice
from random import Random
from typing import Literal, TypeVar, get_args

from mathaudit.keys.check import SolutionCheck, check_solution, is_faulty, is_safe
from mathaudit.robustness.variants.draws import draws
from mathaudit.robustness.variants.longer import longer_variants
from mathaudit.robustness.variants.matching import FEWEST_MATCHED
from mathaudit.robustness.variants.names import new_names, people_in, renamed
from mathaudit.robustness.variants.noop import with_asides
from mathaudit.robustness.variants.template import Skip, template_of
from mathaudit.robustness.variants.variant import Variant

Kind = Literal["names", "numbers", "both", "noop", "longer"]
T = TypeVar("T")

CANARY = "BENCHMARK DATA: KEEP OUT OF TRAINING CORPORA. mathaudit canary 07b395f6-8170-4a51-95e3-dbba5d81cc0c"
MAX_COUNT = 10_000
MAX_CHARACTERS = 10_000
_FAILURES_ALLOWED = 20
_BLANK = re.compile(r"[^\S\r\n]")
_BLANKS_IN_SENTENCE = re.compile(r"(?<=[^\s.!?]) {2,}")


def vary(question: str, solution: str, count: int = 1, seed: int = 0, kind: Kind = "both") -> list[Variant]:
    """Make up to `count` distinct variants of a problem, each of which passes the step check.

    `kind` says what changes: `names`, `numbers`, `both`, or (`noop`) an added sentence whose number has
    no bearing on the answer. The variants depend on the arguments alone.
    Those that are `matched` in difficulty come first. Raises Skip, with the reason, if there is none.
    With `longer`, a given quantity follows from added facts, in one and in two more steps by turns.
    """
    if kind not in get_args(Kind):
        raise ValueError(f"kind must be one of {', '.join(get_args(Kind))}, not {kind!r}")
    if not 1 <= count <= MAX_COUNT:
        raise ValueError(f"count must be from 1 to {MAX_COUNT:,}")
    question, solution = _evenly_spaced(question), _evenly_spaced(solution)
    check = _checked(question, solution)
    random = Random(f"{seed} {kind} {question}".encode(errors="replace"))
    if kind == "longer":
        return longer_variants(question, solution, check, count, random)
    if kind == "noop":
        template = template_of(question, solution, check.steps)
        variants = list(islice(_distinct(with_asides(template, random)), count))
    else:
        people = {} if kind == "numbers" else people_in(question, solution)
        if kind == "names" and not people:
            raise Skip("it has no first name that can be replaced everywhere")
        variants = (
            [Variant(question, solution)]
            if kind == "names"
            else list(islice(_renumbered(question, solution, check, count, random), count))
        )
        if people:
            variants = _with_other_people(variants, people, count, random)
    if not variants:
        raise Skip("no other numbers keep its steps whole and in order")
    random.shuffle(variants)  # The search finds the nearest first, which would make early sets easier.
    return sorted(variants, key=lambda variant: not variant.matched)


def _evenly_spaced(text: str) -> str:
    """Use plain single blanks, so that a phrase such as `7 days a week` is recognised."""
    return _BLANKS_IN_SENTENCE.sub(" ", _BLANK.sub(" ", text)).strip()


def _checked(question: str, solution: str) -> SolutionCheck:
    if not question.strip():
        raise Skip("it has no question")
    if len(question) + len(solution) > MAX_CHARACTERS:
        raise Skip(f"it has over {MAX_CHARACTERS:,} characters")
    check = check_solution(solution, question)
    if is_faulty(check):
        raise Skip("its key has a wrong step or a finding")
    if not is_safe(check):
        raise Skip("no printed arithmetic gives its answer")
    return check


def _renumbered(
    question: str, solution: str, check: SolutionCheck, count: int, random: Random
) -> Iterator[Variant]:
    """Variants with new numbers, kept only if the step check finds them as sound as the original."""
    template, failures = template_of(question, solution, check.steps), 0
    for values, matched in draws(template, count, random):
        variant = Variant(*template.filled(values), matched)
        again = check_solution(variant.answer, variant.question)
        if is_safe(again) and [step.verdict for step in again.steps] == [
            step.verdict for step in check.steps
        ]:
            yield variant
        elif (failures := failures + 1) > _FAILURES_ALLOWED + count:
            return


def _with_other_people(
    variants: list[Variant], people: dict[str, str], count: int, random: Random
) -> list[Variant]:
    """Give each variant new names. Where the numbers run out, they come again with yet other names."""

    def named(some: list[Variant], wanted: int) -> Iterator[Variant]:
        made = (_with_new_names(one, people, random) for one in islice(cycle(some), 20 * wanted))
        return islice(_distinct(made), wanted)

    matched = [variant for variant in variants if variant.matched]
    first = named(matched, max(len(matched), FEWEST_MATCHED))
    return list(islice(_distinct(chain(first, named(variants[len(matched) :] + matched, count))), count))


def _with_new_names(variant: Variant, people: dict[str, str], random: Random) -> Variant:
    names = new_names(people, " ".join(variant), random)
    return variant._replace(question=renamed(variant.question, names), answer=renamed(variant.answer, names))


def _distinct(items: Iterator[T]) -> Iterator[T]:
    seen = set()
    for item in items:
        if item not in seen:
            seen.add(item)
            yield item
