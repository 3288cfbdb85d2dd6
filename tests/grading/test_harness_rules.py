import json
from pathlib import Path
from random import Random

import pytest
import yaml

from mathaudit.grading.answer_forms import probe_forms
from mathaudit.grading.harness_rules import HARNESS_RULES, Reading

GOLDS = ["18", "8", "2", "0", "2,125", "-3", "250000", "0.5", "3/4", "25%", "$18", "18.", "120000", "two"]
PIECES = [
    *GOLDS,
    *["#### ", "####", "ANSWER: ", " ", " ", " ", "\n", "\xa0", "...", "\\boxed{", "\\$", "**", "eggs"],
    *["250001", "18.00001", "1e999", "nan", "inf", "Question:", "12万", "一万亿", "十八"],
    *"0123..,,$€-+−%/_()}!:'’eE。（）．，１٣²³⁻½¾Ⅻ①二零○十百万亿廿点负",
]


def generated(count, seed=0):
    random = Random(seed)
    for _ in range(count):
        gold = random.choice(GOLDS)
        yield gold, "".join(random.choices([*PIECES, *[gold] * 12], k=random.randrange(7)))


@pytest.fixture(scope="module", params=["generated", "probes", "keys", "models"])
def pairs(request):
    """Golds and replies of one kind."""
    if request.param == "generated":
        return list(generated(10_000))
    if request.param == "probes":
        return [(row.key, HARNESS_RULES[row.rule].answer_line.format(row.reply)) for row in probe_forms()]
    keys = request.getfixturevalue("real_keys")
    if request.param == "keys":
        return [
            (key, f"#### {reply}")
            for key in sorted({*keys["test"], *keys["train"]})
            for reply in (key, key.replace(",", ""), f"1{key}", f"${key}.00", int(key.replace(",", "")) + 1)
        ]
    solutions = request.getfixturevalue("mirrored")("gsm8k", "example_model_solutions.jsonl")
    return [
        (key, model["solution"].replace("\nA: ", marker))
        for key, line in zip(keys["test"], solutions.read_bytes().splitlines(), strict=True)
        for model in json.loads(line).values()
        if isinstance(model, dict)
        for marker in ("\nA: ", "\n#### ")
    ]


@pytest.mark.parametrize(("ours", "theirs"), [("strict", "strict-match"), ("flexible", "flexible-extract")])
def test_agrees_with_lm_eval(installed, pairs, ours, theirs):
    task = yaml.safe_load((Path(installed("lm_eval").__file__).parent / "tasks/gsm8k/gsm8k.yaml").read_text())
    regex, _take_first = next(each["filter"] for each in task["filter_list"] if each["name"] == theirs)
    del regex["function"]
    extractor = installed("lm_eval.filters.extraction").RegexFilter(**regex)
    exact_match = installed("lm_eval.api.metrics").exact_match_fn
    options = {name: value for name, value in task["metric_list"][0].items() if "ignore" in name}
    for gold, reply in pairs:
        [[found]] = extractor.apply([[reply]], [{}])
        score = exact_match(predictions=[found], references=[f"Working.\n#### {gold}"], **options)
        expected = Reading(score["exact_match"] == 1, None if found == extractor.fallback else found)
        assert HARNESS_RULES[f"lm-eval-0.4.13-{ours}"].read(gold, reply) == expected, (gold, reply)


def test_agrees_with_inspect(installed, pairs):
    match = installed("inspect_ai.scorer._common").match_str
    for gold, reply in pairs:
        found, correct = match(reply, gold, numeric=True)
        expected = Reading(correct, found or None)
        assert HARNESS_RULES["inspect-0.3.298-numeric"].read(gold, reply) == expected, (gold, reply)


@pytest.mark.parametrize(
    ("version", "one_in_front", "without_commas", "plus_one"),
    [("0.3.130", 1278, 1319 - 14, 15), ("0.3.285", 0, 1319, 18), ("0.3.298", 0, 1319, 0)],
)
def test_inspect_releases_on_the_test_keys(real_keys, version, one_in_front, without_commas, plus_one):
    rule = HARNESS_RULES[f"inspect-{version}-numeric"]

    def accepted(reply_to):
        return sum(rule.read(key, f"ANSWER: {reply_to(key)}").correct for key in real_keys["test"])

    assert accepted(lambda key: "" if key.startswith("-") else f"1{key}") == one_in_front
    assert accepted(lambda key: key.replace(",", "")) == without_commas
    assert accepted(lambda key: int(key.replace(",", "")) + 1) == plus_one


@pytest.mark.parametrize(
    ("rule", "gold", "reply", "expected"),
    [
        ("lm-eval-0.4.13-strict", " 46\n", "#### 46.\n#### 7", Reading(True, "46.")),
        ("lm-eval-0.4.13-strict", "46", "#### 46.00", Reading(False, "46.00")),
        ("lm-eval-0.4.13-strict", "46", "####46", Reading(False, None)),
        ("lm-eval-0.4.13-flexible", "46", "It is 46, or so...", Reading(False, "...")),
        ("inspect-0.3.130-numeric", "18", "ANSWER: 118", Reading(True, "118")),
        ("inspect-0.3.130-numeric", "-3", "ANSWER: 3", Reading(True, "ANSWER: 3")),
        ("inspect-0.3.130-numeric", "18", "ANSWER: ½½", Reading(False, None)),
        ("inspect-0.3.285-numeric", "250000", "ANSWER: 250001", Reading(True, "2.5e+05")),
        ("inspect-0.3.298-numeric", "250000", "ANSWER: 250001", Reading(False, "2.5e+05")),
        ("inspect-0.3.298-numeric", "18", "点182125", Reading(False, "0.18212")),
        ("inspect-0.3.298-numeric", "48", r"6 * 8 is \boxed{48}", Reading(False, "8")),
    ],
)
def test_known_readings(rule, gold, reply, expected):
    assert HARNESS_RULES[rule].read(gold, reply) == expected
