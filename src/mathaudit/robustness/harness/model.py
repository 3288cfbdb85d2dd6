"""A model as the config's `models` section gives it, and how lm-eval is to call it."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Self
from urllib.parse import parse_qsl, urlsplit

from pydantic import AfterValidator, Field, JsonValue, model_validator

from mathaudit.grading.logs.fields import COMPLETION, LOGLIKELIHOOD, ORIGINAL
from mathaudit.io.pins import Section

VARIANTS = "variants"
TASKS = ORIGINAL, VARIANTS, LOGLIKELIHOOD, COMPLETION

_KEY_ADVICE = "put the key in an environment variable, and give that variable's name as `key_variable`"
_NAMES_A_KEY = re.compile(
    r"key$|secret|password|authorization|^headers?$|^((use|hf|api|auth|access|bearer)[_-]?)*token$", re.I
)
_SET_BY_KEYS = {"pretrained": "`hub` or `folder`", "base_url": "`url`", "model": "`model`"}
# These set the pace of a run, so a change in one calls for no new replies.
_PACE = {"batch_size", "max_batch_size", "device", "num_concurrent", "max_retries", "timeout"}


def _endpoint(url: str) -> str:
    parts = urlsplit(url)
    asked = {name for name, _ in parse_qsl(parts.query, keep_blank_values=True)}
    if "@" in parts.netloc or parts.fragment or asked - {"api-version"}:
        raise ValueError(f"may hold no user, password or query but `api-version`; {_KEY_ADVICE}")
    if parts.scheme not in ("http", "https") or not parts.hostname or not parts.path.endswith("/completions"):
        raise ValueError("must start with https:// or http://, and end in /completions or /chat/completions")
    return url


def _variable(name: str) -> str:
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise ValueError("must be the name of an environment variable, in capitals, and not the key itself")
    return name


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from map(str, value)
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _names_in(inner)


class Model(Section):
    hub: Annotated[str, Field(min_length=1)] | None = None
    folder: Annotated[str, Field(min_length=1)] | None = None
    url: Annotated[str, AfterValidator(_endpoint)] | None = None
    model: str | None = None
    """The endpoint's name for it, if that is not its name in the config."""
    key_variable: Annotated[str, AfterValidator(_variable)] | None = None
    chat_template: bool = False
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    """lm-eval's `model_args`."""

    @model_validator(mode="before")
    @classmethod
    def _holds_no_key(cls, given: object) -> object:
        if name := next(filter(_NAMES_A_KEY.search, _names_in(given)), None):
            raise ValueError(f"`{name}` would be copied into the manifest; {_KEY_ADVICE}")
        return given

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        if [self.hub, self.folder, self.url].count(None) != 2:
            raise ValueError("needs exactly one of `hub`, `folder` and `url`")
        if not self.url and (self.model or self.key_variable):
            raise ValueError("`model` and `key_variable` are for a `url`")
        for name in sorted(_SET_BY_KEYS.keys() & self.arguments.keys()):
            raise ValueError(f"give {_SET_BY_KEYS[name]} in place of `arguments.{name}`")
        return self

    @property
    def is_chat(self) -> bool:
        return urlsplit(self.url or "").path.endswith("/chat/completions")

    def why_no_loglikelihood(self) -> str | None:
        if self.is_chat:
            return "a chat endpoint gives no log-likelihood"
        if self.url and not self._tokenizer_backend():
            return "lm-eval needs the endpoint's `tokenizer` among the model's `arguments`"
        return None

    def tasks(self) -> list[str]:
        return [task for task in TASKS if task != LOGLIKELIHOOD or not self.why_no_loglikelihood()]

    def identity(self) -> dict[str, Any]:
        """The settings on which its replies depend. A folder is known by its files instead."""
        arguments = {name: value for name, value in self.arguments.items() if name not in _PACE}
        named = self.model_dump(include={"hub", "url", "model", "chat_template"}, exclude_defaults=True)
        return {**named, "arguments": arguments}

    def for_lm_eval(self, name: str, folder: str | None) -> tuple[str, dict[str, Any]]:
        """lm-eval's `model` and `model_args`."""
        if not self.url:
            # With no device it takes a GPU if there is one. Its own default is a GPU regardless.
            device = "cuda" if self.arguments.get("parallelize") else ""
            return "hf", {"pretrained": self.hub or folder, "device": device, **self.arguments}
        # Left to itself, lm-eval would seek a tokenizer on the Hub under the endpoint's name for the model.
        usual = {"tokenizer_backend": self._tokenizer_backend()}
        kind = "local-chat-completions" if self.is_chat else "local-completions"
        return kind, {"base_url": self.url, "model": self.model or name, **usual, **self.arguments}

    def _tokenizer_backend(self) -> JsonValue:
        usual = "huggingface" if self.arguments.get("tokenizer") else None
        backend = self.arguments.get("tokenizer_backend", usual)
        return None if backend in ("None", "none") else backend
