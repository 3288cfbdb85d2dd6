r"""The contents of `\boxed{...}`."""

import re

_BOX = re.compile(r"\\(?:boxed|fbox)(?![a-z])\s*+")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_UNBRACED = re.compile(r"-?[\\0-9][^\s$]*|[A-Za-z]\b(?! [a-z])")
_BETWEEN = re.compile(
    r"(?:[\s$,;.*]|\\[][(), ]|\\q?quad|\\text\{ ?(?:and|or) ?\}|and|or|\b[a-z](?:_\w)? ?=)*+"
)
_MAX_BOX = 10_000
_MAX_BOXES = 50


def last_boxes(text: str) -> tuple[int, int, str] | None:
    """The span and contents of the last box. Different boxes side by side are one list, never a choice."""
    if "\\boxed" not in text and "\\fbox" not in text:
        return None
    boxes: list[tuple[int, int, str]] = []
    for opening in list(_BOX.finditer(text))[-_MAX_BOXES:]:
        box = _box_at(text, opening)
        if box and box[2].strip():
            if boxes and box[0] < boxes[-1][1]:  # a box in a box
                if boxes[-1][2].strip() == text[box[0] : box[1]]:
                    boxes[-1] = (*boxes[-1][:2], box[2])
            elif boxes and _BETWEEN.fullmatch(text, boxes[-1][1], box[0]):
                boxes.append(box)
            else:
                boxes = [box]
    if not boxes:
        return None
    return boxes[0][0], boxes[-1][1], ", ".join(dict.fromkeys(content.strip() for _, _, content in boxes))


def _box_at(text: str, opening: re.Match[str]) -> tuple[int, int, str] | None:
    start = opening.end()
    if text[start : start + 1] != "{":
        bare = _UNBRACED.match(text, start)
        return (opening.start(), bare.end(), bare[0]) if bare else None
    depth = 0
    for brace in _BRACE.finditer(text, start, start + _MAX_BOX):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return opening.start(), brace.end(), text[start + 1 : brace.start()]
    return None
