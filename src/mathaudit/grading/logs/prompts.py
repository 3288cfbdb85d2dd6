"""The question inside a prompt, for logs that keep only what was sent to the model."""

import re

# A chat template's turns, with its special tokens or with only the roles' names left of them.
_USER = re.compile(
    r"<\|im_start\|>user\n|<\|start_header_id\|>user<\|end_header_id\|>|<start_of_turn>user\n|\[INST\]"
    r"|<\uff5cUser\uff5c>|(?<![\w ])user\n|^User: ",
    re.MULTILINE,
)
_TURN_END = re.compile(
    r"<\|im_end\|>|<\|eot_id\|>|<end_of_turn>|\[/INST\]|<\uff5cAssistant\uff5c>"
    r"|(?:assistant\n|\nmodel\n|\sAssistant:)\s*(?:<think>\s*(?:</think>\s*)?)?\Z"
)
_LABEL = re.compile(r"^(?:Question|Problem|Q):", re.MULTILINE)
_CUE = re.compile(r"\n(?:Answer|Solution|A):\Z")
# An instruction is told from a question by its opening words and by its speaking of the answer.
_BEFORE = re.compile(
    r"\A(?:Solve (?:the following|this) (?:math )?problem|please answer the following)\b"
    r"(?=.*\b(?:final answer|last line)\b).*\n\n",
    re.IGNORECASE,
)
_SOLVE_AND_FORMAT = re.compile(r"\ASolve the following problem\. The final line of .*\n.*\n\n")
_AFTER = re.compile(
    r"\s(?:Let's think step by step|Please reason step by step"
    r"|(?:Remember to|Please) put your (?:final )?answer)\b.{0,120}\Z"
)


def bare_question(prompt: str) -> str:
    """The last question of a prompt, without the chat template, shots and instructions that are usual."""
    text = _TURN_END.split(_USER.split(prompt)[-1], maxsplit=1)[0].strip()
    # A question may have such a label of its own, so only a prompt that ends in a cue has shots.
    if _CUE.search(text):
        text = _LABEL.split(_CUE.sub("", text))[-1].strip()
    for instruction in _SOLVE_AND_FORMAT, _BEFORE, _AFTER:
        text = instruction.sub("", text).strip()
    return text.removeprefix("Q: ")
