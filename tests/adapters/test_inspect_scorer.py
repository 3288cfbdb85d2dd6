import asyncio
from types import SimpleNamespace

import pytest

# Targets, the reply and why it stopped; then the score, the answer and the outcome.
CASES = [
    ("2,125", "ANSWER: 2125", "stop", "C", "2125", "correct"),
    ("18", "ANSWER: 118", "stop", "I", "118", "wrong"),
    (r"2\sqrt{2}", r"So $\boxed{\sqrt{8}}$.", "stop", "C", r"\sqrt{8}", "correct"),
    (["3", "4"], "ANSWER: 4", "stop", "C", "4", "correct"),
    ("18", "I cannot tell.", "stop", "N", None, "no_answer"),
    ("18", "There are 18 pears.", "stop", "C", "18", "correct"),
    ("18", "There are 18 pears.", "max_tokens", "N", None, "cut_off"),
    ("", "ANSWER: 4", "stop", "I", None, "unreadable_gold"),
]


def test_inspect_scores_a_mock_model(installed, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    inspect_ai = installed("inspect_ai")
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    from mathaudit.adapters.inspect_scorer import mathaudit_scorer

    def reply(messages, *_):
        _, text, stop_reason, *_ = CASES[int(messages[-1].text)]
        output = ModelOutput.from_content("mockllm", text, stop_reason=stop_reason)
        output.usage = ModelUsage()  # Or the mock downloads a tokenizer to count with.
        return output

    samples = [Sample(input=str(row), target=case[0]) for row, case in enumerate(CASES)]
    [log] = inspect_ai.eval(
        inspect_ai.Task(dataset=samples, scorer=mathaudit_scorer()),
        model=get_model("mockllm/model", custom_outputs=reply),
        log_dir=str(tmp_path),
        display="none",
    )

    assert log.status == "success", log.error
    scores = [sample.scores["mathaudit_scorer"] for sample in log.samples]
    assert [(s.value, s.answer, s.metadata["outcome"]) for s in scores] == [case[3:] for case in CASES]
    assert all(score.explanation for score in scores)
    assert log.results.scores[0].metrics["accuracy"].value == pytest.approx(4 / 8)


def test_the_scorer_can_require_the_end_of_reasoning(installed):
    installed("inspect_ai")
    from inspect_ai.model import ModelOutput
    from inspect_ai.scorer import Target

    from mathaudit.adapters.inspect_scorer import mathaudit_scorer

    score = mathaudit_scorer(reasoning_end="</plan>", require_reasoning_end=True)
    states = [SimpleNamespace(output=ModelOutput.from_content("m", text)) for text in ("4", "Hm.</plan>4")]
    assert [asyncio.run(score(state, Target("4"))).value for state in states] == ["N", "C"]
