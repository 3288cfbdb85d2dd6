"""Write a first config for a user's own dataset."""

import json
import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from mathaudit.config.loading import load_settings, parse_config
from mathaudit.config.yaml_text import scalar
from mathaudit.errors import BadInput
from mathaudit.io.columns import Names, as_names
from mathaudit.io.escape import terminal_text
from mathaudit.io.files import sha256_of, write_text
from mathaudit.io.formats import faults_of, is_pipe, name_of
from mathaudit.keys.items import likely_columns, solution_rows

_TEMPLATE = """\
# A mathaudit config. To build it: mathaudit run --configfile {config}

# The audit's folder under results/.
name: {name}
# What the report calls the benchmark.
# title: My benchmark

sources:
  {name}:
    # Relative to this file. For published data, give `revision` and, in place of `folder`, either
    #   url: https://example.org/data/{{revision}}/{{path}}
    #   hub: OWNER/NAME    (each file then needs a `split`)
    folder: {folder}
    # The report and the manifest show these.
    licence: not stated
    citation: not stated
    files:
      {split}:
        # JSONL, JSON, CSV, TSV or Parquet. The build stops unless the file matches `sha256` and `rows`.
        # After editing it: mathaudit pin {source} --configfile {config}
        path: {path}{pin}
      # Files in the same folder, for the parts below.
      # replies: {{path: replies.jsonl}}
      # corpus: {{path: corpus.jsonl}}
      # variant_replies: {{path: variant_replies.jsonl}}

# Is the answer key right?
keys:
  # The file of each split, as source/file. Items of a split named `test` are never offered as shots.
  splits:
    {split}: {reference}
  columns:
    # The problem: a column, or a list to join. Without it, only the solution's own arithmetic is checked.
    {question}
    # The worked solution, or the answer alone.
    answer: {answer}
    # Other parts of a key are found under their usual names, such as these. Name them if yours differ.
    # gold: final_answer
    # equation: equation
    # options: options

# To add a part, uncomment its section here and its file above.

# Did the grader read the reply? The file is a harness's log, or a table of `gold` and `response`.
# grading:
#   rules: [strict, flexible, inspect]
#   logs:
#     replies: {{file: {source}/replies, benchmark: {name}}}

# Did the test set leak? The corpus is training text, in a column such as `text` or `messages`.
# leakage:
#   splits:
#     test: {reference}
#   columns:
#     {question}
#     answer: {answer}
#   corpora:
#     corpus: {{file: {source}/corpus}}

# Does the score survive? The file holds replies to originals and variants; see `mathaudit gap --help`.
# robustness:
#   gap:
#     comparisons:
#       variants: {{logs: [{source}/variant_replies]}}
"""


class Starter(NamedTuple):
    """What a first config says of the user's file."""

    name: str
    path: Path
    question: tuple[str, ...]
    answer: str
    rows: int | None = None
    sha256: str | None = None


def write_starter(
    output: Path,
    file: Path | None = None,
    question_column: Names = None,
    answer_column: str | None = None,
    *,
    force: bool = False,
) -> Starter:
    """Write a config that pins `file`, or a template if there is none."""
    if output.is_dir():
        raise BadInput(f"{output}: is a folder; name the config's file, as in {output / 'audit.yaml'}")
    if file and file.resolve() == output.resolve():
        raise BadInput(f"{output}: is the data file; name another --output")
    if output.exists() and not (force and output.is_file()):
        raise BadInput(f"{output}: exists; name another --output, or add --force to replace it")
    if file:
        starter = _starter_for(file, question_column, answer_column)
    else:
        starter = Starter(
            "mine", output.parent / "data/train.jsonl", as_names(question_column), answer_column or "answer"
        )
    text = _config_text(starter, output)
    load_settings(parse_config(text, output), [output.resolve()])
    write_text(output.resolve(), text)
    return starter


def _starter_for(file: Path, question: Names, answer: str | None) -> Starter:
    with faults_of(file):
        if file.is_dir():
            raise BadInput(
                f"{file}: is a folder. To audit what it holds: mathaudit audit {shlex.quote(str(file))}"
            )
        if is_pipe(file):
            raise BadInput(f"{name_of(file)}: a config needs a file to pin; save the rows first")
        if set("{}*?[") & set(file.name):
            raise BadInput(f"{file}: a source's name may not hold any of {{}}*?[; rename it")
        question, answer = likely_columns(file, question, answer)
        rows = sum(1 for _ in solution_rows(file, question, answer))
        name = name_from(file.name.partition(".")[0])
        return Starter(name or "mine", file, question, answer, rows, sha256_of(file))


def name_from(text: str) -> str:
    """What is left of a text as a name in a config. It may be nothing."""
    return "-".join(re.findall(r"[A-Za-z0-9]+", text))[:60].lower()


def path_from(home: Path, folder: Path) -> str:
    """How a config in `home` names a folder."""
    relative = os.path.relpath(folder.resolve(), home.resolve())
    # Data that lies far from the config does not move with it, and `~` would be expanded.
    return str(folder.resolve()) if relative.startswith(("../../..", "~")) else relative


def _question_line(columns: tuple[str, ...]) -> str:
    if len(columns) > 1:
        return f"question: {json.dumps(columns, ensure_ascii=False)}"
    return f"question: {scalar(columns[0])}" if columns else "# question: question"


def _config_text(starter: Starter, output: Path) -> str:
    split = "test" if "test" in starter.name.split("-") else "train"
    pin = (
        f"\n        sha256: {scalar(starter.sha256)}\n        rows: {starter.rows}" if starter.sha256 else ""
    )
    return _TEMPLATE.format(
        name=scalar(starter.name),
        source=starter.name,
        config=terminal_text(shlex.quote(str(output))),
        folder=scalar(path_from(output.resolve().parent, starter.path.parent)),
        split=split,
        path=scalar(starter.path.name),
        pin=pin,
        reference=scalar(f"{starter.name}/{split}"),
        question=_question_line(starter.question),
        answer=scalar(starter.answer),
    )
