"""simple-evals' `_allresults.json`: a conversation for each reply, and a page with its gold and score."""

import html
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from mathaudit.grading.logs import fields
from mathaudit.grading.logs.fields import FieldFault, NothingToGrade, Reply, last_message, text_of
from mathaudit.grading.logs.format import Format, Options
from mathaudit.grading.logs.prompts import bare_question
from mathaudit.io.json_document import entries

# Both an eval's name and a model's may hold underscores, so the evals that have one are spelled out.
_NAME = re.compile(
    r"(?P<task>healthbench_(?:hard|consensus|meta)|[^_]+)_(?P<model>.+?)"
    r"(?:_\d{8}_\d{6})?(?:_DEBUG)?_allresults"
)
_RESULTS = re.compile(
    r"\s*<p>Correct Answer: (?P<gold>.*?)</p>\s*<p>Extracted Answer: (?P<answer>.*)</p>"
    r"\s*<p>Score: (?P<score>[^<]*)</p>",
    re.DOTALL,
)


def _replies(path: Path, options: Options) -> Iterator[Reply]:
    """There are no ids, and replies may be logged as they finish, so items are numbered in order of text."""
    for reply in sorted(_logged(path, options), key=lambda reply: (reply.question, reply.gold)):
        yield reply._replace(
            item=options.items.number(reply.task, None, f"{reply.question}\n{reply.gold}", 0)
        )


def _logged(path: Path, options: Options) -> Iterator[Reply]:
    stem = fields.stem_of(path)
    named = _NAME.fullmatch(stem)
    model, task = (named["model"].replace("__", "/"), named["task"]) if named else (stem, "simple-evals")
    number = 0
    for number, (turns, page) in enumerate(zip_longest(entries(path, "convos"), entries(path, "htmls")), 1):
        with fields.faults_at(f"{path}, conversation {number}", "a simple-evals conversation"):
            if turns is None or page is None:
                raise FieldFault("'convos' and 'htmls' should each have an entry for it")
            if not (results := _RESULTS.match(page.rpartition("<h3>Results</h3>")[2])):
                if number == 1:
                    raise NothingToGrade(f"{path}: its 'htmls' give no correct answer to grade against")
                raise FieldFault("its entry in 'htmls' gives no correct answer and score")
            question = bare_question(text_of(last_message(turns, "user"), "content"))
            gold, _ = fields.golds_of(html.unescape(results["gold"]), "htmls")
            recorded: dict[str, bool] = {}
            key = fields.record(recorded, None, "score", results["score"])
            answer = "" if results["answer"] == "None" else html.unescape(results["answer"])
            yield Reply(
                item=0,
                sample=0,
                gold=gold,
                response=text_of(last_message(turns[-1:]), "content"),
                model=model,
                task=task,
                question=question,
                verifier_score=fields.verifier_scores(results.groupdict(), options.verifier_column, 1)[0],
                recorded=recorded,
                recorded_answers={key: answer} if key else {},
            )
    if not number:
        raise NothingToGrade(f"{path}: holds no conversations")


FORMAT = Format(
    "simple-evals",
    lambda path, columns: {"convos", "htmls"}.issubset(columns),
    _replies,
    side_files=("*_????????_??????.json", "*_DEBUG.json"),
)
