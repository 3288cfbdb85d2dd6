"""Write docs/api.md from the docstrings: `python scripts/api_reference.py`. It needs the `dev` extra."""

import ast
import enum
import inspect
import textwrap
from collections.abc import Iterator
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

from interface import MODULES, fields_of, methods_of, public_names, row_types

PAGE = Path(__file__).resolve().parents[1] / "docs" / "api.md"
WIDTH = 110
INTRODUCTION = """\
# Python API

Every name here keeps working from one release to the next. Other modules are internal, and may move.
`python scripts/api_reference.py` writes this page from the docstrings."""


def reference() -> str:
    paragraphs = [INTRODUCTION]
    for name in MODULES:
        module = import_module(name)
        paragraphs += [f"## `{name}`", inspect.getdoc(module)]
        values = {key: getattr(module, key) for key in public_names(name)}
        functions = {key: value for key, value in values.items() if inspect.isfunction(value)}
        classes = {key: value for key, value in values.items() if inspect.isclass(value)}
        if constants := [key for key in values if key not in functions | classes]:
            paragraphs.append(_filled(f"Constants and types: {', '.join(f'`{key}`' for key in constants)}."))
        for key, value in (functions | classes).items():
            paragraphs += _entry(f"### `{key}`", value)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _entry(heading: str, value: Any) -> Iterator[str | None]:
    node = _definition(value)
    yield heading
    if isinstance(node, ast.FunctionDef):
        yield _signature(node.name, node)
    elif constructor := next((one for one in node.body if getattr(one, "name", "") == "__init__"), None):
        yield _signature(node.name, constructor)
    yield ast.get_docstring(node)
    if isinstance(node, ast.FunctionDef):
        return
    yield "\n".join(_attributes(node, issubclass(value, enum.Enum)))
    for name, member in methods_of(value).items():
        method = _definition(getattr(member, "fget", member))
        yield _signature(f"{node.name}.{name}", method, is_property=isinstance(member, property))
        yield ast.get_docstring(method)
    for field, hint in fields_of(value).items():
        for row_type in row_types(hint):
            yield from _entry(f"#### `{row_type.__name__}`, in `{node.name}.{field}`", row_type)


def _definition(value: Any) -> Any:
    """Read from the source, since types are clearer as written than as evaluated."""
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def _signature(name: str, node: ast.FunctionDef, is_property: bool = False) -> str:
    node.args.args = [argument for argument in node.args.args if argument.arg != "self"]
    returns = f" -> {ast.unparse(node.returns)}" if node.returns and node.name != "__init__" else ""
    # Break lines only between parameters.
    parameters = (
        ast.unparse(node.args).replace(" ", "\N{NO-BREAK SPACE}").replace(",\N{NO-BREAK SPACE}", ", ")
    )
    text = _filled(f"{name}{'' if is_property else f'({parameters})'}{returns}", "    ")
    return "```py\n" + text.replace("\N{NO-BREAK SPACE}", " ") + "\n```"


def _attributes(node: ast.ClassDef, is_enum: bool) -> Iterator[str]:
    """A line for each field or enum member, with the docstring that follows it."""
    for statement, following in pairwise([*node.body, None]):
        match statement:
            case ast.AnnAssign(ast.Name(name), hint) if not name.startswith("_"):
                line = f"- `{name}: {ast.unparse(hint)}`"
            case ast.Assign([ast.Name(name)]) if is_enum:
                line = f"- `{name}`"
            case _:
                continue
        match following:
            case ast.Expr(ast.Constant(str(text))):
                line += f" {' '.join(text.split())}"
        yield _filled(line, "  ")


def _filled(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
