"""Grade a log's replies under each rule, and check the working that they show."""

import re
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from mathaudit.errors import BadInput
from mathaudit.grading.equivalence import canonical
from mathaudit.grading.grader import grade
from mathaudit.grading.logs.fields import Reply
from mathaudit.grading.logs.parts import PartNumbers
from mathaudit.grading.logs.read import is_read_from, read_replies
from mathaudit.grading.outcomes import Grade, Outcome, best_of
from mathaudit.grading.reasoning import USUAL, Reasoning, without_thinking
from mathaudit.grading.recorded import Step, step_of
from mathaudit.grading.rules import OURS, RULE_NAMES, cause_of, rule_named
from mathaudit.io.formats import faults_of, is_pipe
from mathaudit.io.parallel import batched, ordered_map
from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.arithmetic.steps import MAX_SOLUTION, Verdict

# The outcomes in which an answer was found and compared.
ANSWERED = (Outcome.CORRECT, Outcome.WRONG)
REASONING_KEYS = ("reasoning_end", "require_reasoning_end")

# Models write LaTeX and line breaks in JSON unescaped, and get cut off, so a JSON parser would refuse many.
_REASONING = re.compile(r'"reasoning"\s*:\s*"(.*?)(?:"\s*,\s*"\w+"\s*:|"\s*\}\s*(?:```|\Z)|\Z)', re.DOTALL)
# `\times` and `\neq` are LaTeX; `\n` before anything else ends a line.
_ESCAPE = re.compile(r'\\(u[0-9a-fA-F]{4}|["\\/]|n(?!(?:e|eq|ot|u)\b)|[tr](?![a-z]))')
_ESCAPED = {"n": "\n", "t": " ", "r": ""}


class Request(NamedTuple):
    rules: tuple[str, ...]
    """Ours always runs too, since a flip is a verdict that differs from it. So do the log's own."""
    for_tables: bool = True
    """Whether to check the steps."""
    several_samples: bool = True
    """Whether an item may have several replies. If not, votes and the steps of wrong replies are skipped."""


class Ruling(NamedTuple):
    """One rule's grade, the verdict that the log records for it, and why it differs from ours."""

    grade: Grade
    recorded: bool | None
    cause: str | None


class Graded(NamedTuple):
    reply: Reply
    rulings: dict[str, Ruling]
    vote: str | None
    wrong_steps: int | None
    empty: bool = False
    steps: Mapping[str, Step | None] = {}
    """For each verdict that the log records, why it is not ours."""


@dataclass(frozen=True)
class Log:
    """A log to grade, and how to read it. What is not given is taken from the file."""

    path: Path
    benchmark: str | None = None
    model: str | None = None
    gold_column: str | None = None
    response_column: str | None = None
    verifier_column: str | None = None
    reasoning_end: str | None = None
    require_reasoning_end: bool = False
    verdict_column: str | None = None
    id_column: str | None = None
    model_column: str | None = None
    against: Path | None = None
    """The benchmark's file, for a log that holds no gold."""
    more: tuple[Path, ...] = ()
    """The other files of a run, which are read with `path` as a folder's files are."""

    @classmethod
    def configured(cls, path: Path, settings: Mapping[str, Any]) -> Self:
        """The log that an entry of the config's `grading.logs` describes."""
        columns = {f"{role}_column": column for role, column in settings["columns"].items()}
        reasoning = {key: settings[key] for key in REASONING_KEYS if key in settings}
        return cls(path, settings["benchmark"], settings["model"], **columns, **reasoning)

    def columns(self) -> dict[str, Any]:
        """The columns that the user named."""
        return {name: value for name, value in vars(self).items() if name.endswith("_column") and value}

    def replies(self, numbers: dict[str, PartNumbers] | None = None) -> Iterator[Reply]:
        reasoning = Reasoning(self.reasoning_end, self.require_reasoning_end)
        for reply in read_replies(
            self.path, self.more, numbers, model=self.model, against=self.against, **self.columns()
        ):
            yield reply._replace(task=self.benchmark or reply.task, reasoning=reasoning)

    def reads(self, file: Path) -> bool:
        columns = self.gold_column or "gold", self.response_column or "response"
        return any(
            is_read_from(file, path, *columns) if path.is_dir() else path.exists() and file.samefile(path)
            for path in (self.path, *self.more)
        )

    def may_have_several_samples(self) -> bool:
        with faults_of(self.path):
            return is_pipe(self.path) or any(reply.sample for reply in self.replies())


def regraded(replies: Iterable[Reply], request: Request, jobs: int | None) -> Generator[Graded, None, None]:
    batches = batched(replies, lambda reply: len(reply.response))
    with closing(ordered_map(partial(_grade_batch, request), batches, jobs)) as results:
        for batch in results:
            yield from batch


def _grade_batch(request: Request, replies: list[Reply]) -> list[Graded]:
    return [_graded(request, reply) for reply in replies]


def our_grade(reply: Reply) -> Grade:
    end, is_required = reply.reasoning
    return grade(
        (reply.gold, *reply.other_golds),
        reply.response,
        cut_off=reply.cut_off,
        reasoning_end=end,
        require_reasoning_end=is_required,
    )


def _graded(request: Request, reply: Reply) -> Graded:
    ours = our_grade(reply)
    rulings = {OURS: Ruling(ours, reply.recorded.get(OURS, reply.recorded.get("recorded")), None)}
    own_rules = [rule for rule in reply.recorded if rule in RULE_NAMES]
    for rule in (*own_rules, *request.rules):
        if rule not in rulings:
            rulings[rule] = _ruling(rule, reply, ours)
    vote = wrong_steps = None
    steps = {}
    if request.for_tables:
        causes = {rule: ruling.cause for rule, ruling in rulings.items()}
        steps = {score: step_of(reply, score, ours, causes.get(score)) for score in reply.recorded}
        if request.several_samples and ours.outcome in ANSWERED and ours.extracted:
            vote = canonical(ours.extracted)
        if request.several_samples or ours.correct:
            wrong_steps = wrong_steps_in(reply.response, reply.question, reply.reasoning)
    return Graded(reply._replace(response=""), rulings, vote, wrong_steps, not reply.response.strip(), steps)


def _ruling(rule: str, reply: Reply, ours: Grade) -> Ruling:
    golds = reply.recorded_golds.get(rule, reply.gold), *reply.other_golds
    theirs = best_of(rule_named(rule)(gold, reply.response) for gold in golds)
    flips = theirs.correct != ours.correct
    cause = str(cause_of(rule, reply.gold, reply.response, theirs, ours)) if flips else None
    return Ruling(theirs, reply.recorded.get(rule), cause)


def wrong_steps_in(response: str, question: str = "", reasoning: Reasoning = USUAL) -> int:
    """Count a reply's wrong steps as `check_solution` does, without the cost of its findings."""
    working = working_of(response, reasoning)
    steps = read_steps(working, question) if len(working) <= MAX_SOLUTION else []
    return sum(step.verdict is Verdict.WRONG for step in steps)


def working_of(response: str, reasoning: Reasoning = USUAL) -> str:
    """A JSON reply's reasoning, or else all that follows a model's hidden reasoning."""
    text, _ = without_thinking(response, reasoning)
    field = _REASONING.search(text)
    return _ESCAPE.sub(_unescaped, field[1]) if field else text


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] == "u":
        return chr(int(code[1:], 16)).encode(errors="replace").decode()
    return _ESCAPED.get(code, code)


def family_of(model: str) -> str:
    """The first word of a model's name, after its maker's."""
    name = model.lower().replace("__", "/").rpartition("/")[2].removeprefix("meta-")
    return word[0] if (word := re.match(r"[a-z]{2,}|[a-z]\d+", name)) else name


def refuse_overwriting(output: Path | None, inputs: Iterable[Log]) -> None:
    """Refuse an output that is one of the logs' files, even inside a folder."""
    if output and output.is_file() and any(log.reads(output) for log in inputs):
        raise BadInput(f"{output}: is an input; give the output a file of its own")
