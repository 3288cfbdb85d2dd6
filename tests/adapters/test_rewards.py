"""TRL and verl need torch, so these call the rewards the way that each documents."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mathaudit.adapters.rewards import TrlReward, compute_score
from mathaudit.errors import BadInput


def as_trl(reward, completions, **columns):
    unused = [None] * len(completions)
    return reward(
        prompts=unused, completions=completions, completion_ids=unused, trainer_state=None, **columns
    )


def as_verl(gold, reply):
    return compute_score(data_source="sums", solution_str=reply, ground_truth=gold, extra_info={"index": 0})


def test_trl_rewards_plain_completions():
    completions = ["#### 18", "#### 19", "", r"So $\boxed{0.5}$."]
    golds = ["9 + 9 = 18\n#### 18", 18, "18", r"\frac12"]
    assert as_trl(TrlReward(), completions, answer=golds) == [1.0, 0.0, 0.0, 1.0]


def test_trl_rewards_the_last_thing_the_assistant_says():
    def said(role, content):
        return {"role": role, "content": content}

    chats = [
        [said("assistant", "#### 3"), said("tool", "4"), said("assistant", "#### 4")],
        [said("assistant", "#### 3"), said("tool", "#### 4")],
        [said("assistant", [{"type": "text", "text": "#### 4"}])],
        [said("assistant", None)],
    ]
    assert as_trl(TrlReward(), chats, answer=["4"] * 4) == [1.0, 0.0, 1.0, 0.0]


def test_trl_is_told_to_leave_out_an_item_without_a_gold():
    assert as_trl(TrlReward(), ["#### 4"] * 2, answer=["", None]) == [None, None]


def test_a_missing_column_is_named_with_those_there_are():
    with pytest.raises(BadInput, match=r"no column 'answer'.*solution"):
        as_trl(TrlReward(), ["#### 4"], solution=["4"])


def test_the_trl_reward_keeps_its_name_and_column_when_pickled():
    reward = pickle.loads(pickle.dumps(TrlReward("solution")))
    assert reward.__name__ == "mathaudit"
    assert as_trl(reward, ["#### 4"], solution=[r"It is $\boxed{4}$."]) == [1.0]


@pytest.mark.parametrize(
    ("gold", "score"),
    [
        ("18", 1),
        (18, 1),
        (np.int64(18), 1),
        (["7", "18"], 1),
        (np.array(["7", "18"]), 1),
        ("1", 0),
        ([], 0),
        (None, 0),
    ],
)
def test_verl_takes_one_gold_or_several(gold, score):
    result = as_verl(gold, "#### 18")
    assert (result, type(result)) == (score, float)


def test_verl_can_score_in_threads():
    replies = [r"\boxed{\sqrt{8}}", r"\boxed{\sqrt{7}}"] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(as_verl, [r"2\sqrt{2}"] * 8, replies)) == [1.0, 0.0] * 4


def test_the_rewards_can_require_the_end_of_reasoning():
    replies = [r"Maybe \boxed{4}", r"Hm.</plan>\boxed{4}"]
    asked = {"reasoning_end": "</plan>", "require_reasoning_end": True}
    reward = pickle.loads(pickle.dumps(TrlReward(**asked)))
    assert as_trl(reward, replies, answer=["4"] * 2) == [0.0, 1.0]
    assert [compute_score("sums", reply, "4", **asked) for reply in replies] == [0.0, 1.0]
