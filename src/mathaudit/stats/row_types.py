"""A result's stored columns follow from its type."""

from typing import get_args, get_type_hints

_ARROW = {str: "string", int: "int64", float: "double", bool: "bool"}


def arrow_columns(row_type: type) -> dict[str, str]:
    hints = get_type_hints(row_type)
    return {name: _ARROW[(get_args(hint) or [hint])[0]] for name, hint in hints.items()}
