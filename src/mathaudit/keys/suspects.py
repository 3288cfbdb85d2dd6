"""Rank the items whose key is in doubt, by the votes of many replies and by the key's own working."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from tempfile import TemporaryFile
from typing import Literal, NamedTuple

from gmpy2 import mpq

from mathaudit.grading.equivalence import compare
from mathaudit.grading.grader import gold_answer
from mathaudit.grading.regrade import Log, wrong_steps_in
from mathaudit.grading.values import plain_value
from mathaudit.keys.check import check_solution, is_faulty
from mathaudit.keys.consensus import ABLE_ACCURACY, Tally, Voter, votes_on, weigh
from mathaudit.keys.corrections import corrections_of
from mathaudit.keys.review import signals_of
from mathaudit.keys.votes import Item, Poll, Vote, has_working, plain_question, polls_of, spelling_of
from mathaudit.text.phrases import counted, some
from mathaudit.text.units import MEASURES

SuspectKind = Literal["wrong_key", "ambiguous", "answer_form", "doubtful"]

# To call a key wrong takes about three able models that are unrelated, and a benchmark to gauge them on.
ACCUSING_VOTES = 2.2
MIN_ITEMS = 20
# Below this there is one opinion, and so nothing to agree on.
RANKING_VOTES = 1.5
AMBIGUOUS_CHANCE = 0.3
# Doubtful items fill the list up to this share of the benchmark, or to MIN_ITEMS.
LISTED_SHARE = 0.1

_CHECKED_REPLIES = 5
_ABLEST = 3
_QUOTED = 3_000


class Evidence(NamedTuple):
    """What is known of an item beside its votes. Each is from 0 to 1."""

    unsourced: float = 0
    """The key uses a number that the question lacks."""
    midway: float = 0
    """The rival is a result on the way to the key, so replies may have stopped early."""
    repaired: float = 0
    """The key's own working, or its repair, gives the rival."""
    slip: float = 0
    """The key has another wrong step or finding."""
    unused: float = 0
    """The key never uses a number of the question."""
    rival_slips: float = 0
    """The share of the rival's replies that print a wrong step."""


# In log-odds. scripts/measure_suspects.py fits those of the votes, and the first two of the evidence.
# The other evidence is too rare among labelled items to fit, and is set by judgement.
WEIGHTS = {"base": -2.44, "votes": 0.17, "missed": 4.66}
EVIDENCE_WEIGHTS = Evidence(unsourced=0.75, midway=-0.58, repaired=4, slip=0.3, unused=0.1, rival_slips=-0.5)


class Key(NamedTuple):
    split: str | None
    item: int
    question: str
    solution: str


class Suspect(NamedTuple):
    """An item whose key is in doubt. docs/suspects.md explains each field."""

    item: int
    rank: int
    kind: SuspectKind
    score: float
    gold: str
    rival: str
    benchmark: str
    reason: str
    key_models: list[str]
    rival_models: list[str]
    question: str
    reply_model: str
    reply: str
    split: str | None
    key_item: int | None


class Panel(NamedTuple):
    """The models that answered one benchmark. `warning` says why they can accuse no key, if so."""

    benchmark: str
    items: int
    voters: list[Voter]
    able_votes: float
    keys_found: int
    warning: str | None


class Suspects(list[Suspect]):
    """Each benchmark's suspects, the most suspect first. `panels` says whose replies they rest on."""

    panels: list[Panel]


class Case(NamedTuple):
    """All that bears on one item."""

    tally: Tally
    key: Key | None
    evidence: Evidence
    remarks: list[str]
    quoted: Vote


def rank_keys(logs: Sequence[Log], keys: Iterable[Key], jobs: int | None = None) -> Suspects:
    """Rank the items of each benchmark that the logs answer. `keys` may cover some items, or none."""
    found = Suspects()
    found.panels = []
    with TemporaryFile() as workings:
        polls = polls_of(logs, workings, jobs)
        matched = match_keys(polls, keys)
        for poll in polls:
            panel, cases = cases_of(poll, matched)
            found.panels.append(panel)
            found += suspects_of(poll, panel, cases)
    return found


def match_keys(polls: Sequence[Poll], keys: Iterable[Key]) -> dict[Item, Key]:
    """Find each item's key by its question. With none, by its number, if that mostly gives the same gold."""
    by_question: dict[str, list[Item]] = {}
    by_number: dict[int, list[tuple[Poll, Item]]] = {}
    for poll in polls:
        for item in poll.items:
            by_question.setdefault(item.question, []).append(item)
            by_number.setdefault(item.number, []).append((poll, item))
    found: dict[Item, Key] = {}
    numbered: dict[tuple[Poll, str | None], dict[Item, Key]] = {}
    for key in keys:
        question = plain_question(key.question)
        for item in by_question.get(question, ()) if question else ():
            found.setdefault(item, key)
        for poll, item in by_number.get(key.item, ()):
            if question in item.question or not item.question:
                numbered.setdefault((poll, key.split), {})[item] = key
    for (poll, _), paired in numbered.items():
        if not paired.keys() <= found.keys():
            agreeing = sum(
                compare(gold_answer(key.solution), item.gold).correct for item, key in paired.items()
            )
            found = paired | found if 2 * agreeing > len(poll.items) else found
    return found


def cases_of(poll: Poll, keys: Mapping[Item, Key]) -> tuple[Panel, list[Case]]:
    voters, tallies = weigh(poll.items)
    able = [voter for voter in voters if voter.accuracy >= ABLE_ACCURACY]
    votes, warning = sum(voter.votes for voter in able), None
    if len(poll.items) < MIN_ITEMS:
        warning = f"{counted(len(poll.items), 'item')} cannot show how able a model is; it takes {MIN_ITEMS}"
    elif votes < ACCUSING_VOTES:
        warning = (
            f"too few or too weak models: {len(able)} of {len(voters)} "
            f"{'solves' if len(able) == 1 else 'solve'} half of the items, "
            f"which makes {votes:.2f} independent votes where it takes {ACCUSING_VOTES}"
        )
    found = sum(item in keys for item in poll.items)
    ranks = {voter.model: place for place, voter in enumerate(voters)}
    panel = Panel(poll.benchmark, len(poll.items), voters, votes, found, warning)
    return panel, [_case_of(tally, keys.get(tally.item), poll, ranks) for tally in tallies]


def _case_of(tally: Tally, key: Key | None, poll: Poll, ranks: Mapping[str, int]) -> Case:
    checked = sorted(tally.for_rival, key=lambda vote: ranks[vote.model])[:_CHECKED_REPLIES]
    workings = {vote: poll.working(vote) for vote in checked}
    sound = [vote for vote in checked if not wrong_steps_in(workings[vote], tally.item.question)]
    found = dict(_key_evidence(key, spelling_of(tally.for_rival))) if key else {}
    evidence = Evidence(**dict.fromkeys(found, 1), rival_slips=1 - len(sound) / len(checked))
    remarks = list(found.values())
    if len(sound) == len(checked) > 1:
        remarks.append(f"the rival's {len(checked)} checked replies print no wrong step")
    if slips := len(checked) - len(sound):
        among = f"{slips} of the rival's {len(checked)} checked replies"
        remarks.append("a wrong step is printed in " + (among if len(checked) > 1 else "the rival's reply"))
    # A reply that gives only its answer argues for nothing.
    quoted = min(sound or checked, key=lambda vote: not has_working(workings[vote]))
    return Case(tally, key, evidence, remarks, quoted)


def _key_evidence(key: Key, rival: str) -> Iterator[tuple[str, str]]:
    """The fields of `Evidence` that the key's solution bears out, each with a clause that says so."""
    check = check_solution(key.solution, key.question)
    repairs = [correction.corrected_answer for correction in corrections_of(check, key.question)]
    results = [step.exact for step in check.steps if step.exact is not None]
    if compare(gold_answer(key.solution), rival).correct:
        yield "repaired", "the benchmark's solution itself ends on the rival"
    elif any(answer and compare(answer, rival).correct for answer in repairs):
        yield "repaired", "the key has a slip whose repair gives the rival"
    else:
        if is_faulty(check):
            yield "slip", "the key has a wrong step or a finding"
        if plain_value(rival) in results[:-1]:
            yield "midway", "the rival is also a result on the way to the key"
    for signal in signals_of(key.question, key.solution, check):
        numbers = signal.reason.partition(": ")[2]
        if signal.kind == "unsourced_operand":
            yield "unsourced", f"the key uses {numbers}, which the question does not give"
        elif signal.kind == "unused_question_number":
            yield "unused", f"the key never uses the question's {numbers}"


def vote_features(tally: Tally) -> dict[str, float]:
    """What `WEIGHTS` multiply."""
    doubt = math.log(math.exp(min(tally.wrong, 50)) + math.exp(min(tally.ambiguous, 50)) + 1e-300)
    return {"base": 1, "votes": doubt, "missed": math.sqrt(tally.missed)}


def score_of(
    case: Case, weights: Mapping[str, float] = WEIGHTS, of_evidence: Evidence = EVIDENCE_WEIGHTS
) -> float:
    votes = sum(weights[name] * value for name, value in vote_features(case.tally).items())
    return round(votes + _weighed(case.evidence, of_evidence), 2)


def _weighed(evidence: Evidence, weights: Evidence) -> float:
    return sum(value * weight for value, weight in zip(evidence, weights, strict=True))


def suspects_of(poll: Poll, panel: Panel, cases: Sequence[Case]) -> list[Suspect]:
    if sum(voter.votes for voter in panel.voters) < RANKING_VOTES:
        cases = [case for case in cases if case.evidence.repaired]
    length = max(MIN_ITEMS, round(LISTED_SHARE * panel.items))
    is_renumbered = panel.keys_found == panel.items
    suspects: list[Suspect] = []
    for case in sorted(
        cases, key=lambda case: (-score_of(case), case.tally.item.number, case.tally.item.gold)
    ):
        item, key, rival = case.tally.item, case.key, spelling_of(case.tally.for_rival)
        question = (key and key.question) or item.question
        form = _other_form(item.gold, rival, question)
        kind = "doubtful" if panel.warning else _kind_of(case, form)
        if len(suspects) < length or kind in ("wrong_key", "ambiguous"):
            suspects.append(
                Suspect(
                    item=key.item if key and is_renumbered else item.number,
                    rank=len(suspects) + 1,
                    kind=kind,
                    score=score_of(case),
                    gold=item.gold,
                    rival=rival,
                    benchmark=poll.benchmark,
                    reason=_reason(case, rival, form, panel.voters),
                    key_models=_models(item.for_key, panel.voters),
                    rival_models=_models(case.tally.for_rival, panel.voters),
                    question=question,
                    reply_model=case.quoted.model,
                    reply=_shortened(poll.working(case.quoted).strip()),
                    split=key.split if key else None,
                    key_item=key.item if key else None,
                )
            )
    return suspects


def _kind_of(case: Case, form: str | None) -> SuspectKind:
    tally = case.tally
    if form:
        return "answer_form"
    # The weights of the three accounts, with that of a sound item as 1.
    wrong = math.exp(min(tally.wrong + _weighed(case.evidence, EVIDENCE_WEIGHTS), 50))
    ambiguous = math.exp(min(tally.ambiguous, 50))
    if wrong > 1 + ambiguous and tally.able_votes >= ACCUSING_VOTES:
        return "wrong_key"
    is_split = min(len(tally.item.for_key), len(tally.for_rival)) > 1
    return "ambiguous" if is_split and ambiguous > AMBIGUOUS_CHANCE * (1 + wrong + ambiguous) else "doubtful"


def _other_form(gold: str, rival: str, question: str) -> str | None:
    """How the rival is the key in another unit or form, if it is."""
    key, other = plain_value(gold), plain_value(rival)
    if not key or not other:
        return None
    if key.denominator == 1 and other.denominator > 1 and key > 1 and 2 * abs(key - other) <= 1:
        return "the key is the rival, rounded"
    if mpq(100) in (key / other, other / key) and re.search("%|percent", f"{question} {gold} {rival}"):
        return "one is the other as a percent"
    named = {MEASURES[word] for word in re.findall(r"[a-z]{3,}|[$€£]", question.lower()) if word in MEASURES}
    for unit in named:
        factors = {unit.size / measure.size for measure in MEASURES.values() if measure[:2] == unit[:2]}
        # A small factor is as likely a step left out.
        if (factor := max(key / other, other / key)) >= 24 and factors & {factor, 1 / factor}:
            return f"one is the other in another unit of {unit.dimension}"
    return None


def _reason(case: Case, rival: str, form: str | None, voters: Sequence[Voter]) -> str:
    item, votes = case.tally.item, case.tally.for_rival
    cast = votes_on(item)
    replies, answering = len(cast), _models(cast, voters)
    said = f"{len(votes):,} of {counted(replies, 'answer')} {'is' if len(votes) == 1 else 'are'} {rival}, "
    said += f"and {some(len(item.for_key), 'is', 'are')} the key's {item.gold}"
    if replies == 1:
        said = f"The only answer is {rival}, not the key's {item.gold}"
    elif len(answering) > _ABLEST:
        able = len({vote.model for vote in votes}.intersection(answering[:_ABLEST]))
        said += f"; of the {_ABLEST} ablest models that answer, {some(able, 'gives', 'give')} {rival}"
    return "; ".join(filter(None, [said, form, *case.remarks])) + "."


def _models(votes: Iterable[Vote], voters: Sequence[Voter]) -> list[str]:
    """The ablest first."""
    models = {vote.model for vote in votes}
    return [voter.model for voter in voters if voter.model in models]


def _shortened(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[: _QUOTED // 2]} […] {text[-_QUOTED // 2 :]}"
