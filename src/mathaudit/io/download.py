"""Files over HTTP, and rows from the Hub, kept as JSON lines so that a pin outlives a Parquet writer."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import httpx
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential
from tqdm import tqdm

from mathaudit.io.pins import Pin

ATTEMPTS = 4
_TIMEOUT = httpx.Timeout(30, connect=4)
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}

T = TypeVar("T")


def download(url: str, target: Path) -> None:
    """Raises ConnectionError, with the cause, once trying again makes no sense."""
    patiently(lambda: _stream(url, target))


def probe(url: str) -> None:
    """Raises ConnectionError unless a server answers, whatever it says."""
    patiently(lambda: httpx.head(url, timeout=_TIMEOUT.connect))


def patiently(request: Callable[[], T]) -> T:
    retrying = Retrying(
        retry=retry_if_exception(_may_pass),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(multiplier=0.4),
        reraise=True,
    )
    try:
        return retrying(request)
    except httpx.HTTPStatusError as error:
        raise ConnectionError(f"the server answered {error.response.status_code}") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ConnectionError(str(error) or type(error).__name__) from None


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code in _PASSING_STATUSES
    # A host that stays silent has used up the time in which users are owed a message.
    silent = isinstance(error, httpx.ConnectTimeout) or (
        isinstance(error, httpx.ReadTimeout) and error.request.method == "HEAD"
    )
    return isinstance(error, httpx.TransportError) and not silent


def _stream(url: str, target: Path) -> None:
    with httpx.stream("GET", url, timeout=_TIMEOUT, follow_redirects=True) as response:
        response.raise_for_status()
        size = int(response.headers.get("content-length", 0)) or None
        name = response.url.path.rpartition("/")[2]
        with target.open("wb") as file, tqdm(desc=name, total=size, unit="B", unit_scale=True) as progress:
            for chunk in response.iter_bytes():
                file.write(chunk)
                progress.update(response.num_bytes_downloaded - progress.n)


def export_rows(pin: Pin, target: Path) -> None:
    """Raises ConnectionError, with the cause, if the Hub does not give the rows."""
    # `datasets` takes minutes to give up on a Hub that it cannot reach.
    probe(os.environ.get("HF_ENDPOINT", "https://huggingface.co"))
    import datasets

    # An empty cache, since `datasets` answers from a stale one when a request fails.
    with TemporaryDirectory() as cache:
        try:
            rows = datasets.load_dataset(
                pin.hub, pin.config, split=pin.split, revision=pin.revision, cache_dir=cache
            )
        except Exception as error:  # Its faults have no common class.
            raise ConnectionError(str(error).strip().partition("\n")[0]) from None
        with target.open("w", encoding="utf-8", newline="") as file:
            file.writelines(json.dumps(row, ensure_ascii=False, default=str) + "\n" for row in rows)
