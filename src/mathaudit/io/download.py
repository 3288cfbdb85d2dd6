"""Files over HTTP, and rows from the Hub, kept as JSON lines so that a pin outlives a Parquet writer."""

import json
import math
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any, TypeVar

import httpx
from socksio import SOCKSError
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt, wait_exponential
from tqdm import tqdm

from mathaudit.io.certificates import users_authorities
from mathaudit.io.pins import Pin
from mathaudit.io.scratch import scratch_folder
from mathaudit.io.terminal import notify

ATTEMPTS = 4
LONGEST_WAIT = 300
_TIMEOUT = httpx.Timeout(30, connect=4)
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}

T = TypeVar("T")


def download(url: str, target: Path) -> None:
    """Raises ConnectionError, with the cause, once trying again makes no sense."""
    with users_authorities():
        patiently(lambda: _stream(url, target))


def probe(url: str) -> None:
    """Raises ConnectionError unless a server answers, whatever it says."""
    with users_authorities():
        patiently(lambda: _head(url))


def patiently(request: Callable[[], T]) -> T:
    retrying = Retrying(
        retry=retry_if_exception(_may_pass), stop=stop_after_attempt(ATTEMPTS), wait=_pause, reraise=True
    )
    try:
        return retrying(request)
    except httpx.HTTPStatusError as error:
        raise ConnectionError(f"the server answered {error.response.status_code}") from None
    except SOCKSError as error:
        raise ConnectionError(f"the proxy does not speak SOCKS 5: {error}") from None
    except (httpx.HTTPError, httpx.InvalidURL, _LongWait) as error:
        advice = "; name your CA bundle in REQUESTS_CA_BUNDLE" if _is_untrusted(error) else ""
        raise ConnectionError(f"{str(error) or type(error).__name__}{advice}") from None


class _LongWait(Exception):
    """Not a ConnectionError, which the Hub's client would try again."""


def _may_pass(error: BaseException) -> bool:
    if (response := _response_of(error)) is not None:
        return response.status_code in _PASSING_STATUSES
    # A host that stays silent has used up the time in which users are owed a message.
    silent = isinstance(error, httpx.ConnectTimeout) or (
        isinstance(error, httpx.ReadTimeout) and error.request.method == "HEAD"
    )
    return isinstance(error, httpx.TransportError) and not silent and not _is_untrusted(error)


def _is_untrusted(error: BaseException) -> bool:
    return "CERTIFICATE_VERIFY_FAILED" in str(error)


def _response_of(error: BaseException | None) -> Any:
    """The server's answer behind an error, which `datasets` wraps in its own."""
    seen = set()  # Causes can form a circle.
    while error and error not in seen and not hasattr(error, "response"):
        seen.add(error)
        error = error.__cause__ or error.__context__
    return getattr(error, "response", None)


def _pause(state: RetryCallState) -> float:
    response = _response_of(state.outcome.exception() if state.outcome else None)
    if asked := response is not None and _asked_wait(response):
        notify(f"the server answered {response.status_code}; waiting {asked} s, as it asks")
    return max(asked, wait_exponential(multiplier=0.4)(state))


def _asked_wait(response: Any) -> int:
    """The seconds that `Retry-After` asks for. A date is read by the server's own clock."""
    asked = response.headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]{1,20}(\.[0-9]+)?", asked):
        seconds = math.ceil(float(asked))
    elif then := _time_of(asked):
        seconds = max(0, math.ceil(then - (_time_of(response.headers.get("date", "")) or time.time())))
    else:
        return 0
    if seconds > LONGEST_WAIT:
        raise _LongWait(
            f"the server answered {response.status_code} and asks for a wait of {seconds:,} s, "
            f"over the limit of {LONGEST_WAIT} s; try again then"
        )
    return seconds


def _time_of(date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(date)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _client() -> httpx.Client:
    try:
        return httpx.Client(timeout=_TIMEOUT)
    except (ValueError, httpx.InvalidURL):  # Its message would show the proxy's address, and a user's name.
        raise ConnectionError(
            "ALL_PROXY, HTTPS_PROXY or HTTP_PROXY is not an http://, https://, socks5:// or socks5h:// "
            "address, or NO_PROXY cannot be read"
        ) from None


def _head(url: str) -> None:
    with _client() as client:
        client.head(url, timeout=_TIMEOUT.connect)


def _stream(url: str, target: Path) -> None:
    with _client() as client, client.stream("GET", url, follow_redirects=True) as response:
        response.raise_for_status()
        size = int(response.headers.get("content-length", 0)) or None
        name = response.url.path.rpartition("/")[2]
        with target.open("wb") as file, tqdm(desc=name, total=size, unit="B", unit_scale=True) as progress:
            for chunk in response.iter_bytes():
                file.write(chunk)
                progress.update(response.num_bytes_downloaded - progress.n)


@contextmanager
def _hub_waits() -> Iterator[None]:
    """The Hub's client repeats some requests itself. It reads no date in `Retry-After`, and has no limit."""
    from huggingface_hub import get_session

    def in_seconds(response: Any) -> None:
        if response.status_code in _PASSING_STATUSES and (seconds := _asked_wait(response)):
            response.headers["retry-after"] = str(seconds)

    hooks = get_session().event_hooks["response"]
    hooks.append(in_seconds)
    try:
        yield
    finally:
        hooks.remove(in_seconds)


def export_rows(pin: Pin, target: Path) -> None:
    """Raises ConnectionError, with the cause, if the Hub does not give the rows."""
    # `datasets` takes minutes to give up on a Hub that it cannot reach.
    probe(os.environ.get("HF_ENDPOINT", "https://huggingface.co"))
    import datasets

    # An empty cache, since `datasets` answers from a stale one when a request fails.
    with users_authorities(), _hub_waits(), scratch_folder() as cache:
        try:
            rows = patiently(
                lambda: datasets.load_dataset(
                    pin.hub, pin.config, split=pin.split, revision=pin.revision, cache_dir=str(cache)
                )
            )
        except Exception as error:  # Its faults have no common class.
            raise ConnectionError(str(error).strip().partition("\n")[0]) from None
        with target.open("w", encoding="utf-8", newline="") as file:
            file.writelines(json.dumps(row, ensure_ascii=False, default=str) + "\n" for row in rows)
