from collections.abc import Iterator
from contextlib import contextmanager

from mathaudit.errors import BadInput


@contextmanager
def system_faults() -> Iterator[None]:
    """A full disk or a folder that cannot be written is one message too."""
    try:
        yield
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        cause = "is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror or error
        raise BadInput(f"{place}{cause}") from None
