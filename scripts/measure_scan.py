"""Measure the scan's recall and false alarms, or fit its weights. docs/leakage.md holds the results.

The weights are fitted on even rows, so of those sets only the odd rows are measured.

Usage: measure_scan.py SHARED PROSE... [--embeddings] [--fit]
SHARED holds mirror/ and samples/. PROSE is text files of ordinary English, in which problems are buried.
"""

import argparse
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from mathaudit.leakage.matcher.hits import EMBEDDING_MODEL, Confidence, Document, Kind, Problem
from mathaudit.leakage.matcher.index import Index
from mathaudit.leakage.matcher.judge import Features
from mathaudit.leakage.matcher.tokens import normalised
from mathaudit.leakage.matcher.translation import Agreement

NAMES = ["Odile", "Tariq", "Mei", "Bartholomew", "Ines", "Kwame", "Anna", "John", "Priya", "Sven", "Lucia"]
BURIAL_WORDS = 2_000
SIGNS = {
    "pi": "π", "theta": "θ", "alpha": "α", "beta": "β", "omega": "ω", "le": "≤", "leq": "≤", "ge": "≥",
    "geq": "≥", "neq": "≠", "cdot": "·", "times": "×", "div": "÷", "infty": "∞", "angle": "∠",
    "triangle": "△", "sum": "∑", "equiv": "≡", "dots": "…", "ldots": "…", "lfloor": "⌊", "rfloor": "⌋",
    "sqrt": "√", "left": "", "right": "",
}  # fmt: skip
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
Copies = dict[int, str]
"""The text that stands for each item."""


class Data:
    def __init__(self, shared: Path) -> None:
        def text(pattern: str) -> str:
            return next(shared.glob(pattern)).read_text(encoding="utf-8")

        def rows(pattern: str) -> list[dict[str, str]]:
            return [json.loads(line) for line in text(pattern).splitlines()]

        self.test, self.train = (rows(f"mirror/gsm8k/**/{split}.jsonl") for split in ("test", "train"))
        self.reworded = dict(enumerate(row["text"] for row in rows("mirror/gsm8k-rephrased/**/*.jsonl")))
        self.questions = {
            item: row.removeprefix("Question:").partition("\nAnswer:")[0].strip()
            for item, row in self.reworded.items()
        }
        self.svamp = [
            {"question": f"{row['Body']} {row['Question']}", "answer": str(row["Answer"])}
            for row in json.loads(text("mirror/svamp/*/*.json"))
        ]
        self.math = [row["problem"] for row in json.loads(text("mirror/zeroeval/**/math-l5/gemma*.json"))]
        self.math_500, self.math_train = (
            [
                {"question": row["problem"], "answer": row["solution"]}
                for row in rows(f"mirror/{name}/**/*.jsonl")
            ]
            for name in ("math500", "math-train-sample")
        )
        self.translations = {
            path.stem: dict(enumerate(line.split("\t")[0] for line in path.read_text("utf-8").splitlines()))
            for path in sorted(shared.glob("samples/mgsm/*.tsv"))
        }


def problems_of(rows: Iterable[dict[str, str]]) -> list[Problem]:
    return [Problem("test", item, row["question"], row.get("answer", "")) for item, row in enumerate(rows)]


def half(copies: Copies, parity: int) -> Copies:
    return {item: text for item, text in copies.items() if item % 2 == parity}


def with_other_names(text: str, common: set[str], random: Random) -> str:
    found = dict.fromkeys(
        word for word in re.findall(r"\b[A-Z][a-z]{2,}", text) if word.lower() not in common
    )
    names = dict(zip(found, random.sample(NAMES, len(NAMES)), strict=False))
    return re.sub(r"\b[A-Z][a-z]+", lambda word: names.get(word[0], word[0]), text)


def with_other_numbers(text: str, random: Random) -> str:
    return re.sub(r"\d+", lambda digits: str(random.randint(2, 2 * int(digits[0]) + 9)), text)


def in_unicode(text: str) -> str:
    """Roughly as a web page shows it."""
    text = re.sub(r"\^(?:\\circ|\{\\circ\})", "°", text)
    text = re.sub(r"\^(?:\{(-?\d+)\}|(\d))", lambda power: (power[1] or power[2]).translate(RAISED), text)
    text = re.sub(r"\\[dt]?frac\{(\w+)\}\{(\w+)\}", r" \1/\2", text)
    text = re.sub(r"\\[dt]?frac\{([^{}]+)\}\{([^{}]+)\}", r"(\1)/(\2)", text)
    text = re.sub(r"\\([a-z]+)", lambda command: SIGNS.get(command[1], command[0]), text)
    return re.sub(r"(?<!\\)\$", "", text)


def shuffled(text: str, random: Random) -> str:
    sentences = re.split(r"(?<=[.?!]) +", text)
    return " ".join(random.sample(sentences, len(sentences)))


def buried(text: str, words: Sequence[str], random: Random) -> str:
    start, before = random.randrange(len(words) - BURIAL_WORDS), random.randrange(BURIAL_WORDS)
    return " ".join([*words[start : start + before], text, *words[start + before : start + BURIAL_WORDS]])


def lower_case_words(data: Data) -> set[str]:
    return {word for row in data.train for word in re.findall(r"\b[a-z]+", row["question"])}


def recall(index: Index, copies: Copies) -> str:
    found = index.search_many([Document(text) for text in copies.values()])
    right = sum(any(hit.item == item for hit in hits) for item, hits in zip(copies, found, strict=True))
    return f"{right:,} of {len(copies):,} found ({right / len(copies):.1%})"


def alarms(index: Index, documents: Iterable[Document]) -> str:
    found = index.search_many(list(documents))
    flagged = sum(map(bool, found))
    sure = sum(any(hit.confidence is Confidence.SURE for hit in hits) for hits in found)
    return f"{flagged:,} of {len(found):,} flagged ({flagged / len(found):.2%}), {sure:,} sure"


def measures(data: Data, prose: Sequence[str], model: str | None) -> Iterator[tuple[str, str]]:
    index, random, common = Index(problems_of(data.test), model), Random(0), lower_case_words(data)

    def renamed(texts: Iterable[str]) -> Copies:
        return {
            item: with_other_numbers(with_other_names(text, common, random), random)
            for item, text in enumerate(texts)
        }

    copies = {
        "reworded, odd rows": half(data.reworded, 1),
        "reworded, odd rows, question alone": half(data.questions, 1),
        "new names and numbers, odd rows": half(renamed(row["question"] for row in data.test), 1),
    }
    for name, texts in copies.items():
        yield name, recall(index, texts)
        yield "  buried", recall(index, {item: buried(text, prose, random) for item, text in texts.items()})
    for name, texts in data.translations.items():
        yield f"{name}, odd rows", recall(index, half(texts, 1))
    for name, rows in {"train, odd rows": data.train[1::2], "SVAMP": data.svamp}.items():
        yield name, alarms(index, (Document(row["question"], row["answer"]) for row in rows))
        yield "  question alone", alarms(index, (Document(row["question"]) for row in rows))
    pieces = (" ".join(prose[at : at + BURIAL_WORDS]) for at in range(0, len(prose), BURIAL_WORDS))
    yield "prose", alarms(index, map(Document, pieces))
    others = Index(problems_of(data.test[250:]), model)
    foreign = (text for texts in data.translations.values() for text in half(texts, 1).values())
    yield "MGSM, odd rows, against other items", alarms(others, map(Document, foreign))
    math = Index(problems_of({"question": text} for text in data.math[::2]), model)
    yield "MATH, new numbers", recall(math, renamed(data.math[::2]))
    yield "MATH, one half against the other", alarms(math, map(Document, data.math[1::2]))
    math, questions = Index(problems_of(data.math_500), model), [row["question"] for row in data.math_500]
    yield "MATH-500 in Unicode", recall(math, dict(enumerate(map(in_unicode, questions))))
    renumbered = (with_other_numbers(question, random) for question in questions)
    yield "MATH-500, new numbers", recall(math, dict(enumerate(renumbered)))
    train = (Document(row["question"], row["answer"]) for row in data.math_train)
    yield "MATH train against MATH-500", alarms(math, train)


def examples(index: Index, kind: Kind, copies: Copies) -> Iterator[tuple[tuple[float, ...], bool]]:
    """Each comparison that the scan makes, and whether it is with the text's own item."""
    items = list(copies)
    for at, problem, judged in index.judgements([normalised(text) for text in copies.values()]):
        if judged.kind is kind and judged.measures:
            yield judged.measures, items[at] == problem


def fitted(cases: Iterable[tuple[tuple[float, ...], bool]]) -> tuple[list[float], float]:
    """A logistic regression's weights and intercept, with a slight ridge."""
    rows, labels = (np.array(column, float) for column in zip(*cases, strict=True))
    scale, signs = rows.std(axis=0), 2 * labels - 1
    design = np.column_stack([(rows - rows.mean(axis=0)) / scale, np.ones(len(rows))]) * signs[:, None]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins, ridge = design @ weights, np.append(weights[:-1], 0)
        return ridge @ ridge - log_expit(margins).sum(), 2 * ridge - expit(-margins) @ design

    *weights, intercept = minimize(loss, np.zeros(design.shape[1]), jac=True).x
    return (weights / scale).round(2).tolist(), round(intercept - (weights / scale) @ rows.mean(axis=0), 1)


def fit(data: Data, prose: Sequence[str]) -> None:
    """On even rows only. Other names and another order stand in for other people's ways of rewording."""
    index, random, common = Index(problems_of(data.test)), Random(0), lower_case_words(data)
    even = half(data.questions, 0)
    sets = [
        even,
        {item: with_other_names(text, common, random) for item, text in list(even.items())[::2]},
        {item: shuffled(text, random) for item, text in list(even.items())[1::2]},
        {item: buried(text, prose, random) for item, text in even.items()},
        {-1 - at: row["question"] for at, row in enumerate(data.train[::2])},
    ]
    weights, intercept = fitted(case for copies in sets for case in examples(index, Kind.REWORDED, copies))
    print(Features(*weights), intercept)
    index = Index(problems_of(data.test + data.train))
    sets = [half(copies, 0) for copies in data.translations.values()]
    weights, intercept = fitted(case for copies in sets for case in examples(index, Kind.TRANSLATED, copies))
    print(Agreement(*weights), intercept)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("prose", type=Path, nargs="+")
    parser.add_argument("--embeddings", action="store_true")
    parser.add_argument("--fit", action="store_true")
    given = parser.parse_args()
    words = [word for path in given.prose for word in path.read_text("utf-8").split()]
    if len(words) <= BURIAL_WORDS:
        parser.error(f"give more than {BURIAL_WORDS:,} words of prose")
    if given.fit:
        fit(Data(given.shared), words)
    else:
        for name, result in measures(
            Data(given.shared), words, EMBEDDING_MODEL if given.embeddings else None
        ):
            print(f"{name:40}{result}", flush=True)
