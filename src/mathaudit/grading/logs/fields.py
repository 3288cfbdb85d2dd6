"""A saved reply, and the values that every kind of log holds, each in several spellings."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard
from unicodedata import normalize

from mathaudit.errors import BadInput
from mathaudit.grading.golds import NotAGold, accepted_answers
from mathaudit.grading.grader import gold_answer
from mathaudit.grading.reasoning import USUAL, Reasoning
from mathaudit.io.columns import ABSENT, look_up
from mathaudit.io.escape import plain_text, terminal_text
from mathaudit.io.formats import COMPRESSIONS, STANDARD_INPUT
from mathaudit.io.rows import Row, read_rows

RECORDED = "recorded"
LIMIT_REASONS = ("length", "max_tokens", "max_output_tokens", "model_length")
QUESTION_FIELDS = ("question", "problem")
SUBJECT_FIELDS = ("subject", "type")
MATH_SUBJECT = re.compile(
    r"(?:pre|intermediate_)?algebra|counting_and_prob(?:ability)?|geometry|num(?:ber)?_theory|precalc(?:ulus)?"
)
_WHOLE = re.compile(r"([0-9]{1,18})(?:\.0+)?")
_TRUE = ("true", "1", "1.0", "yes", "y", "t", "c", "correct")
_FALSE = ("false", "0", "0.0", "no", "n", "f", "i", "incorrect", "wrong")
_SUMMARY = re.compile(r"(?:grand |sub-?)?totals?|sum|average|mean|median", re.IGNORECASE)
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:[-_][A-Z][A-Za-z]+)?")
VERDICTS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)

SOLUTION_FIELDS = ("solution", "answer")
VARIATION_FIELDS = ("matched", "bait", "added_steps")
ORIGIN_FIELDS = ("original_id", "instance", "kind", *VARIATION_FIELDS, *SOLUTION_FIELDS)
ORIGINAL = "original"
"""The `kind` of an item that was not varied."""
PROBE_FIELD = "mathaudit_probe"
LOGLIKELIHOOD, COMPLETION = PROBES = "loglikelihood", "completion"


class Variation(NamedTuple):
    """How a variant differs from its original, as far as its row says."""

    matched: bool | None = None
    """Whether its numbers are as hard as the original's."""
    bait: str | None = None
    """The answer that comes of using a `noop` clause's number."""
    added_steps: int = 0


class Reply(NamedTuple):
    item: int
    """The harness's number for the item if it logs one, or else its place among the file's items, from 0."""
    sample: int
    """From 0, where an item has several replies."""
    gold: str
    """The answer alone: what follows `####`, or is boxed, where the log holds a worked solution."""
    response: str
    model: str
    task: str
    question: str = ""
    subject: str | None = None
    cut_off: bool = False
    """Whether the log says that generation hit its limit."""
    verifier_score: float | None = None
    recorded: Mapping[str, bool] = {}
    """The log's own verdicts, by the rule that should reproduce each, or under `recorded` if there is none.

    Further verdicts with no rule are under `recorded:NAME`.
    """
    id: str | None = None
    """The log's own name for the item."""
    original_id: int | None = None
    """Of a variant or an exported original: the original's item number."""
    instance: int | None = None
    """Which of its original's variants this is. None for an original."""
    kind: str | None = None
    """How the item was varied, such as `numbers`, or else `original`."""
    reasoning: Reasoning = USUAL
    """How its hidden reasoning ends, as the user says."""
    recorded_answers: Mapping[str, str] = {}
    """What the log says it extracted, by the names in `recorded`. Empty text where it found no answer."""
    run_of: str | None = None
    """The model's own name, where `model` names a later one of its runs."""
    recorded_golds: Mapping[str, str] = {}
    """The gold that the harness gives a rule, by the rule's name, where that is not `gold`."""
    variation: Variation = Variation()
    solution: str = ""
    """Of a variant or an exported original: its key, with any working."""
    other_golds: tuple[str, ...] = ()
    """The further answers that are accepted, where the log lists several."""


class NothingToGrade(BadInput):
    """A valid log with no generated text. It is an error on its own, and is skipped in a folder."""


class FieldFault(Exception):
    """A value cannot be used. `faults_at` adds where it is."""


def is_chat(value: object) -> TypeGuard[list[dict[str, Any]]]:
    return isinstance(value, list) and bool(value) and all(isinstance(m, dict) and "role" in m for m in value)


def last_message(messages: Sequence[Mapping[str, Any]], role: str = "assistant") -> str:
    """The text of the last message by `role`, without its reasoning, images or tool calls."""
    content = next((m.get("content") for m in reversed(messages) if m.get("role", role) == role), None)
    if isinstance(content, list):
        return "\n".join(part["text"] for part in content if part.get("type", "text") == "text")
    return "" if content is None else str(content)


@contextmanager
def faults_at(place: str, kind: str) -> Iterator[None]:
    try:
        yield
    except FieldFault as fault:
        raise BadInput(f"{place}: {fault}") from None
    except KeyError as error:
        raise BadInput(f"{place}: has no field {error}, which {kind} should have") from None
    except (TypeError, AttributeError, IndexError, ValueError):
        raise BadInput(f"{place}: is not shaped like {kind}") from None


def whole_rows(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each row's place and fields."""
    for row in read_rows(path, (), whole=True):
        if row.fields is None:
            raise BadInput(f"{row.place}: {row.problem}")
        yield row.place, row.fields


def text_of(value: object, name: str) -> str:
    if isinstance(value, list | dict):
        raise FieldFault(f"{name!r} holds {'a list' if isinstance(value, list) else 'an object'}, not text")
    # A column of whole numbers with one gap in it is saved as floats.
    if isinstance(value, Decimal) and value.is_finite() and value == value.to_integral_value():
        value = value.to_integral_value()
    return Row(0, "", {name: value}).text(name)


def golds_of(value: object, name: str) -> tuple[str, tuple[str, ...]]:
    """A reply's `gold` and `other_golds`. A worked solution is cut to its answer."""
    try:
        gold, *others = [gold_answer(text_of(text, name)) for text in accepted_answers(value)] or [""]
    except NotAGold as kind:
        raise FieldFault(f"{name!r} holds {kind}, not an answer or a list of answers") from None
    return gold, tuple(others)


def item_number(value: object, name: str) -> int:
    if not (whole := _WHOLE.fullmatch(text_of(value, name).strip())):
        raise FieldFault(f"{name!r} holds {shown(value)}, not an item number")
    return int(whole[1])


def first_text(fields: Mapping[str, Any], names: Sequence[str]) -> str:
    return next((text_of(fields[n], n) for n in names if isinstance(fields.get(n), str)), "")


def verdict_of(value: object) -> bool | None:
    """None for anything but a plain pass or fail, such as partial credit."""
    return VERDICTS.get(plain_text(value).strip().lower())


def record(verdicts: dict[str, bool], rule: str | None, name: str, value: object) -> str | None:
    """Add the log's verdict called `name`, under the rule that should reproduce it, and return its key."""
    if (verdict := verdict_of(value)) is None:
        return None
    key = rule or (f"{RECORDED}:{name}" if RECORDED in verdicts else RECORDED)
    verdicts[key] = verdict
    return key


def with_verdict(reply: Reply, name: str, value: object, answer: object = ABSENT) -> Reply:
    """Add a verdict of a rule that we lack, and the answer which that rule extracted if the log has it."""
    verdicts, answers = dict(reply.recorded), dict(reply.recorded_answers)
    if (key := record(verdicts, None, name, value)) and isinstance(answer, str | None):
        answers[key] = answer or ""
    return reply._replace(recorded=verdicts, recorded_answers=answers)


def one_each(value: object, name: str, samples: int) -> list[Any]:
    """A field's value for each of a row's replies."""
    if value is None or value == "":
        return [None] * samples
    values = value if isinstance(value, list) else [value]
    if len(values) != samples:
        raise FieldFault(f"{name!r} needs one value for each of {samples} replies, and has {len(values)}")
    return values


def verifier_scores(fields: Mapping[str, Any], column: str | None, samples: int) -> list[float | None]:
    if column is None:
        return [None] * samples
    if (value := fields[column] if column in fields else look_up(fields, column)) is ABSENT:
        raise FieldFault(f"has no field {column!r} with a verifier's score")
    return [_score(score, column) for score in one_each(value, column, samples)]


def _score(value: object, column: str) -> float | None:
    if isinstance(value, list) and len(value) == 1:  # A reward model gives a list of one for each reply.
        value = value[0]
    if not (text := plain_text(int(value) if isinstance(value, bool) else value).strip()):
        return None
    with suppress(ValueError):
        return None if math.isnan(score := float(text)) else score
    raise FieldFault(f"{column!r} holds {shown(text)}, not a number such as 0.25")


def is_summary(label: str) -> bool:
    """Whether a cell names a spreadsheet's last row, which sums up the others."""
    return bool(_SUMMARY.fullmatch(label.strip().rstrip(":.")))


def release_of(text: object) -> tuple[int, ...]:
    """The numbers of a version, such as a rule's name holds. Empty if there is none."""
    return tuple(map(int, re.findall(r"\d{1,9}", plain_text(text))[:3]))


def name_of(text: str) -> str:
    """One spelling for a name's accents, which macOS saves apart from their letters."""
    return normalize("NFC", text)


def is_language(subset: str) -> bool:
    """Whether a subset is named as MGSM's are. Each language is a benchmark of its own."""
    return bool(_LANGUAGE.fullmatch(subset))


def shown(value: object) -> str:
    """The start of a value, quoted for a message."""
    return f"'{terminal_text(plain_text(value)[:40])}'"


def stem_of(path: Path) -> str:
    if path in STANDARD_INPUT:
        return "stdin"
    return (Path(path.stem) if path.suffix.lower() in COMPRESSIONS else path).stem


class Numbering:
    """Item numbers for ids: a whole number stands for itself, any other id for its place among the ids."""

    def __init__(self) -> None:
        self._items: dict[str, int] = {}
        self._taken: set[int] = set()
        self._free = 0

    def __call__(self, name: str) -> int:
        if name not in self._items:
            whole = _WHOLE.fullmatch(name)
            if not whole or (item := int(whole[1])) in self._taken:
                while self._free in self._taken:
                    self._free += 1
                item = self._free
            self._items[name] = item
            self._taken.add(item)
        return self._items[name]


def with_origin(reply: Reply, item: Mapping[str, Any]) -> Reply:
    """Add a variant's origin. Other datasets use `original_id` too, so any but an item number is ignored."""
    if (original_id := _number(item, "original_id")) is None:
        return reply
    instance, kind = _number(item, "instance"), first_text(item, ["kind"]).strip() or None
    return reply._replace(
        original_id=original_id,
        instance=instance,
        kind=kind,
        variation=Variation() if instance is None else variation_of(item),
        solution=first_text(item, SOLUTION_FIELDS),
    )


def variation_of(item: Mapping[str, Any]) -> Variation:
    matched, bait, steps = (text_of(item.get(name), name).strip() for name in VARIATION_FIELDS)
    if matched and verdict_of(matched) is None:
        raise FieldFault(f"'matched' holds {shown(matched)}; write true or false")
    if not (count := _WHOLE.fullmatch(steps or "0")):
        raise FieldFault(f"'added_steps' holds {shown(steps)}, not a count")
    return Variation(verdict_of(matched), bait or None, int(count[1]))


def _number(item: Mapping[str, Any], name: str) -> int | None:
    if item.get(name) is not None:
        with suppress(FieldFault):
            return item_number(item[name], name)
    return None


def refuse_probe(path: Path, item: Mapping[str, Any]) -> None:
    if item.get(PROBE_FIELD):
        raise NothingToGrade(f"{path}: is a probe's log, which `mathaudit probes` reads")
