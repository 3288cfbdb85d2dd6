"""A message on a missing column ends with the option that names another."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from mathaudit.errors import BadInput


@contextmanager
def column_advice(options: Mapping[str, str]) -> Iterator[None]:
    """`options` has the option that takes the place of each usual column."""
    try:
        yield
    except BadInput as error:
        for column, option in options.items():
            if f"has no column {column!r}" in str(error):
                raise BadInput(f"{error}. Name the {column} column with {option}") from None
        raise
