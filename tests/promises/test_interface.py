"""A program written against the last release keeps working. scripts/interface.py renews the snapshot."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml
from interface import interface

RELEASED = yaml.safe_load(Path(__file__).with_name("interface.yaml").read_text(encoding="utf-8"))
HAS_INSPECT = find_spec("inspect_ai") is not None
CHANGED_ON_PURPOSE = (
    # The released default was a folder outside the checkout, which no user has.
    "config: mirrors: default",
    # `question` is still read, but now after any `body`.
    "mathaudit export: --question-column: default",
    "mathaudit vary: --question-column: default",
)


def breaks(old, new):
    """Each way in which a caller of `old` could fail on `new`."""
    for name, members in old.items():
        if name not in new:
            yield f"{name}: is gone"
            continue
        for member, facts in new[name].items():
            if facts.get("required") and not members.get(member, {}).get("required"):
                yield f"{name}: {member}: is newly required"
        for member, facts in members.items():
            if member not in new[name]:
                yield f"{name}: {member}: is gone"
                continue
            for fact, was in facts.items():
                now = new[name][member].get(fact)
                is_kept = set(was) <= set(now or was) if fact == "choices" else was == now
                if not is_kept and fact != "required":
                    yield f"{name}: {member}: {fact} was {was}, and is {now}"


def test_the_released_interface_is_kept():
    # Inspect is optional, and its adapter cannot be imported without it.
    released = {
        name: facts for name, facts in RELEASED.items() if "inspect_scorer" not in name or HAS_INSPECT
    }
    present = interface(name for name in released if re.fullmatch(r"[\w.]+:\w+", name))
    assert [fault for fault in breaks(released, present) if not fault.startswith(CHANGED_ON_PURPOSE)] == []


def grade(gold, reply, timeout=5, *, cut_off=False): ...


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        (lambda gold, reply="", timeout=5, rule=None, cut_off=False, *, seed=0: None, None),
        (None, "is gone"),
        (lambda gold, reply, timeout=5: None, "cut_off: is gone"),
        (lambda gold, answer, timeout=5, *, cut_off=False: None, "reply: is gone"),
        (lambda reply, gold, timeout=5, *, cut_off=False: None, "gold: position was 0, and is 1"),
        (lambda gold, reply, *, timeout=5, cut_off=False: None, "timeout: position was 2, and is None"),
        (lambda gold, reply, timeout=9, *, cut_off=False: None, "timeout: default was 5, and is 9"),
        (lambda gold, reply, timeout=5, *, rule, cut_off=False: None, "rule: is newly required"),
    ],
)
def test_only_additions_to_a_function_pass(changed, fault, monkeypatch):
    name = "mathaudit:example"
    monkeypatch.setattr("mathaudit.example", grade, raising=False)
    old = interface([name])
    if changed:
        monkeypatch.setattr("mathaudit.example", changed)
    else:
        monkeypatch.delattr("mathaudit.example")
    found = list(breaks(old, interface([name])))
    assert f"{name}: {fault}" in found if fault else found == []


def test_a_flag_may_gain_a_choice_but_not_lose_one():
    two, three = ({"vary": {"--kind": {"choices": list(choices)}}} for choices in ("ab", "abc"))
    assert not list(breaks(two, three))
    assert list(breaks(three, two))
