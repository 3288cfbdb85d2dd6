"""The brief log of `mathaudit run`. Snakemake loads every plugin on every start, so this imports little."""

import logging
import os
import sys
from collections.abc import Callable
from typing import ClassVar

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

# Where a line cannot be redrawn, as in a log, progress takes this many lines.
_PROGRESS_LINES = 4


class LogHandler(LogHandlerBase):
    """Shows progress and what went wrong. It leaves the stream to Snakemake if a flag asks for more."""

    opening: ClassVar[str | None] = None
    """The line before the findings. None if none are due, as after a dry run."""

    is_explained: ClassVar[Callable[[], object]] = bool
    """Whether a job has logged why it failed. It then has the last word."""

    is_stopped: ClassVar[Callable[[], bool]] = bool
    """Whether a signal is ending the build, whose jobs then fail for no fault of theirs."""

    has_filter = True
    writes_to_file = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self._quiet = {choice.name.lower() for choice in self.common_settings.quiet or ()}
        self._has_begun = self._has_run_jobs = False

    @property
    def writes_to_stream(self) -> bool:
        asked = self.common_settings
        return not (asked.dryrun or asked.verbose or asked.printshellcmds or asked.debug_dag)

    def emit(self, record: logging.LogRecord) -> None:
        event, is_idle = getattr(record, "event", None), record.getMessage().startswith("Nothing to be done")
        self._has_run_jobs |= event == LogEvent.JOB_STARTED
        if (is_idle or self._has_run_jobs) and not (self.common_settings.dryrun or "all" in self._quiet):
            LogHandler.opening = "Nothing to do: all that was asked for is up to date.\n" if is_idle else ""
        if not self.writes_to_stream or LogHandler.is_stopped():
            return
        if event == LogEvent.PROGRESS and not self._quiet & {"all", "progress"}:
            _show_progress(vars(record)["done"], vars(record)["total"])
        elif record.levelno > logging.INFO and not (self._has_run_jobs and LogHandler.is_explained()):
            _say(self.format(record))
        elif event is None and not (self._has_begun or self._quiet >= {"all"} or _is_remark(record)):
            _say(self.format(record))  # The answer of a mode that builds nothing, such as --lint.
        self._has_begun |= event == LogEvent.WORKFLOW_STARTED


def _show_progress(done: int, total: int) -> None:
    line = f"{done} of {total} jobs done"
    if os.isatty(2):
        _say(line, end="\n" if done == total else "\r")
    elif done * _PROGRESS_LINES // total > (done - 1) * _PROGRESS_LINES // total:
        _say(line)


def _is_remark(record: logging.LogRecord) -> bool:
    return record.getMessage().startswith("Assuming unrestricted")


def _say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.__stderr__, flush=True)
