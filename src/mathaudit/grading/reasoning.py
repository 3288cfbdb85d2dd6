"""What a model says aloud: its reply without hidden reasoning, and without its template's tokens."""

import re
from typing import NamedTuple

_TAG = r"(?:\w{1,12}[:_])?(?:think|thought|scratch|reason|analysis|reflection|monologue)\w{0,12}"
# gpt-oss writes in channels. Where its tokens were stripped, their names run into the text.
_START = re.compile(
    rf"(?i)[<◁]\|?(?!end_){_TAG}\|?[>▷]|\[(?-i:THINK|REASON)\w{{0,3}}\]|<start_working_out>"
    r"|<\|channel\|?> ?(?:analysis|commentary|thought)|assistant(?:analysis|commentary)"
)
_BARE_START = re.compile(r"analysis(?=[^\sa-z:,.])")
_END = re.compile(
    rf"(?i)[<◁]\|?(?:/|end_){_TAG}\|?[>▷]|\[/(?:THINK|REASON)\w{{0,3}}\]|<end_working_out>|<channel\|>"
    r"|<\|channel\|> ?final\b|assistantfinal"
)
# A quick look spares most replies the patterns above.
_OPENING = re.compile(r"<[|｜/a-zA-Z]")
_SIGNS = ("◁", "[/", "[|", "[THINK", "[REASON", "assistant")

# Between two channels, `<|end|>` closes a message and not the turn.
_END_OF_TURN = re.compile(
    r"(?i)[<\[][|｜](?:im_end|eo[tms](?:_id)?|return|user|end[_▁]?of[_▁]?(?:text|turn|sentence)(?:_token)?)"
    r"[|｜][>\]]|<\|end\|>(?!\s*+(?:<\|start\|>assistant|<\|channel\|>))|</s>|<end_of_turn>|<(?:\w{1,12}:)?eos>"
)
_TOKEN = re.compile(r"<\|start\|>assistant|<[|｜][\w▁]{2,40}[|｜]>|<pad>")
_BOX_TOKENS = {
    **dict.fromkeys(("<|begin_of_box|>", "<|box_start|>"), r"\boxed{"),
    **dict.fromkeys(("<|end_of_box|>", "<|box_end|>"), "}"),
}


class Reasoning(NamedTuple):
    """How a model's hidden reasoning ends."""

    end: str | None = None
    """A delimiter to know beside the usual ones."""
    is_required: bool = False
    """Whether the prompt opens the reasoning, so that a reply without the delimiter is all reasoning."""


USUAL = Reasoning()


def without_thinking(response: str, reasoning: Reasoning = USUAL) -> tuple[str, bool]:
    """The reply without its hidden reasoning, and whether that reasoning was closed."""
    is_open = reasoning.is_required
    if reasoning.end:
        # The delimiter may itself be a token that usually ends the turn.
        turn = response if _END_OF_TURN.search(reasoning.end) else _first_turn(response)
        _, delimiter, response = turn.rpartition(reasoning.end)
        if is_open and not delimiter:
            return "", False
        is_open = False
    is_open = is_open or bool(_BARE_START.match(response))
    if not (_OPENING.search(response) or any(map(response.__contains__, _SIGNS))):
        return ("", False) if is_open else (response, True)
    *thoughts, said = _END.split(_first_turn(response))
    if is_open and not thoughts:
        return "", False
    if thoughts and not said.strip() and not is_open:  # The reply may have come first.
        before, *hidden = _START.split(thoughts[0], maxsplit=1)
        return _without_tokens(before) if hidden else "", True
    said, *unclosed = _START.split(said, maxsplit=1)
    return _without_tokens(said), not unclosed


def _first_turn(response: str) -> str:
    end = _END_OF_TURN.search(response)
    return response[: end.start()] if end and response[: end.start()].strip() else response


def _without_tokens(text: str) -> str:
    return _TOKEN.sub(lambda token: _BOX_TOKENS.get(token[0], "\n"), text)
