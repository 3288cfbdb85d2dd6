"""The text of chat messages, as OpenAI, Inspect and TRL spell them."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeGuard


def is_chat(value: object) -> TypeGuard[list[dict[str, Any]]]:
    return isinstance(value, list) and bool(value) and all(isinstance(m, dict) and "role" in m for m in value)


def last_said(messages: Sequence[Mapping[str, Any]], role: str = "assistant") -> str:
    """The text of the last message by `role`, without its reasoning, images or tool calls."""
    content = next((m.get("content") for m in reversed(messages) if m.get("role", role) == role), None)
    if isinstance(content, list):
        return "\n".join(part["text"] for part in content if part.get("type", "text") == "text")
    return "" if content is None else str(content)
