"""What a build shows of Snakemake's own account: a count of finished jobs, and what went wrong."""

import logging
import sys
from collections.abc import Callable
from typing import Any

from snakemake.common import NOTHING_TO_BE_DONE_MSG
from snakemake.logging import logger
from snakemake.settings.enums import Quietness
from snakemake_interface_logger_plugins.common import LogEvent

from mathaudit.workflow.job_log import failures_in

# Where a line cannot be redrawn, as in a log, progress takes this many lines.
_LINES = 4


class _Brief(logging.Filter):
    def __init__(self, workflow: Any, logs: str, when_up_to_date: Callable[[], None]) -> None:
        self.workflow, self.logs, self.when_up_to_date = workflow, logs, when_up_to_date
        self.started = self.ran_jobs = False

    def filter(self, record: logging.LogRecord) -> bool:
        event, asked = getattr(record, "event", None), self.workflow.output_settings
        if event == LogEvent.WORKFLOW_STARTED:
            self.started = True
            return True
        if not (self.started and self.workflow.is_main_process) or self.workflow.dryrun:
            return True
        if record.msg == NOTHING_TO_BE_DONE_MSG:
            self.when_up_to_date()
            return False
        if asked.verbose or asked.printshellcmds or asked.debug_dag:
            return True
        if event == LogEvent.PROGRESS and not {Quietness.ALL, Quietness.PROGRESS} & set(asked.quiet or ()):
            _show_progress(vars(record)["done"], vars(record)["total"])
        self.ran_jobs |= event == LogEvent.JOB_STARTED  # Until then, a logged failure is an earlier build's.
        # A job that knows why it failed has the last word, and Snakemake would only repeat its command.
        return record.levelno > logging.INFO and not (self.ran_jobs and failures_in(self.logs))


def _show_progress(done: int, total: int) -> None:
    line = f"{done} of {total} jobs done"
    if sys.stderr.isatty():
        print(line, end="\n" if done == total else "\r", file=sys.stderr, flush=True)
    elif done * _LINES // total > (done - 1) * _LINES // total:
        print(line, file=sys.stderr, flush=True)


def keep_brief(workflow: Any, logs: str, when_up_to_date: Callable[[], None]) -> None:
    """Snakemake's log file is left whole. It has no hook for a build with nothing to do, hence the last."""
    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler":
            handler.filters.insert(0, _Brief(workflow, logs, when_up_to_date))
