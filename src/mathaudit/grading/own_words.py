"""The part of a reply that is its answer to the question: no thinking, and no invented next question."""

import re
from collections.abc import Callable

_THOUGHT_END = re.compile(r"(?i)</(?:think|thinking|thought|scratchpad)>|\[/THINK\]|<\|end_of_thought\|>")
_THOUGHT_START = re.compile(r"(?i)<(?:think|thinking|thought|scratchpad)>|\[THINK\]|<\|begin_of_thought\|>")
_END_TOKEN = re.compile(r"<\|(?:im_end|eot_id|endoftext|end_of_text|end)\|>|</s>|<end_of_turn>|<eos>")
_NEXT_QUESTION = re.compile(
    r"\n[ *#\[]*+(?:(?:Next |New )?(?:Question|Problem|Exercise)(?: [0-9]+)?|Q[0-9]*|Human"
    r"|User)[*\]]*+(?::|(?<=\]))"
)
_MAX_QUESTIONS = 5


def without_thinking(response: str) -> tuple[str, bool]:
    """What is left, and whether the thinking was ever closed."""
    if "<" not in response and "[THINK" not in response:
        return response, True
    if (end := _END_TOKEN.search(response)) and response[: end.start()].strip():
        response = response[: end.start()]
    *thoughts, said = _THOUGHT_END.split(response)
    if not said.strip() and thoughts:  # The reply may have come first.
        return _THOUGHT_START.split(thoughts[0])[0] if _THOUGHT_START.search(thoughts[0]) else "", True
    said, *unclosed = _THOUGHT_START.split(said, maxsplit=1)
    return said, not unclosed


def before_next_question(text: str, is_answered: Callable[[str], bool]) -> str:
    """A question is invented once the text before it has an answer. An earlier one is a restatement."""
    for _, question in zip(range(_MAX_QUESTIONS), _NEXT_QUESTION.finditer(text), strict=False):
        if is_answered(text[: question.start()]):
            return text[: question.start()]
    return text
