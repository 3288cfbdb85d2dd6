"""Failures that reach users as one message and an exit status, with no traceback."""


class AuditError(Exception):
    exit_status = 1


class CheckFailed(AuditError):
    """Data was read, and did not pass a check."""


class BadInput(AuditError):
    """A file, option or config cannot be used. The message names the place and the cause."""

    exit_status = 2


class NeedsFullInstall(AuditError, ImportError):
    """The slim distribution lacks the libraries for what was asked."""

    exit_status = 2
