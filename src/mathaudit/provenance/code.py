"""Which code a stage runs: the package's files that it can reach, and the libraries that those import."""

import ast
import hashlib
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from mathaudit.bundle import PACKAGE

_RESOURCE = re.compile(r'"(\w[\w./*]*\.(?:sql|jinja|html|css|js))"')
_LOADED_BY_NAME = re.compile(r'"(?:mathaudit\.)?(\w+(?:\.\w+)+):\w+"')
_DISTRIBUTIONS = {
    "dateutil": "python-dateutil",
    "yaml": "pyyaml",
    "Stemmer": "pystemmer",
    "vl_convert": "vl-convert-python",
}


class Code(NamedTuple):
    sha256: str
    libraries: dict[str, str]


class _Uses(NamedTuple):
    modules: list[str]
    resources: list[Path]


def code_of(stage: str, resources: Iterable[Path] = ()) -> Code:
    """Follow imports from a stage, such as `keys.ingest`, leaving out what only its neighbours need.

    A module also uses the SQL, templates and `module:function` that it names in a string.
    """
    package, _, function = stage.partition(".")
    entry = PACKAGE / package / "stages.py"
    uses = _uses_of_function(entry, function)
    files = {entry, PACKAGE / "provenance" / "receipts.py", *uses.resources, *resources}
    libraries, pending = set(), list(uses.modules)
    while pending:
        name = pending.pop()
        top = name.partition(".")[0]
        if top != PACKAGE.name:
            libraries.add(top)
        elif (source := _source_of(name)) and source not in files:
            uses = _uses_of_module(source)
            files |= {source, *uses.resources}
            pending += uses.modules
    digest = hashlib.sha256()
    for name, sha256 in sorted(map(_name_and_hash, files)):
        digest.update(f"{name} {sha256}\n".encode())
    names = sorted(_DISTRIBUTIONS.get(name, name) for name in libraries - sys.stdlib_module_names)
    versions = {name: _version(name) for name in names}
    return Code(digest.hexdigest(), {name: version for name, version in versions.items() if version})


@cache
def _name_and_hash(file: Path) -> tuple[str, str]:
    return file.relative_to(PACKAGE).as_posix(), hashlib.sha256(file.read_bytes()).hexdigest()


@cache
def _source_of(module: str) -> Path | None:
    source = PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")
    return source if source.is_file() else None


@cache
def _uses_of_module(source: Path) -> _Uses:
    text = source.read_text(encoding="utf-8")
    return _uses(source, text, ast.parse(text).body)


@cache
def _uses_of_function(source: Path, function: str) -> _Uses:
    """Those of the function, and of each of the module's own statements that binds a name which it needs."""
    text = source.read_text(encoding="utf-8")
    statements = ast.parse(text).body
    binders = {name: statement for statement in statements for name in _names_bound_by(statement)}
    needed = [binders[function]]
    for statement in needed:
        names = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
        needed += {binders[name] for name in names if name in binders}.difference(needed)
    lines = text.splitlines()
    return _uses(
        source, "\n".join(line for s in needed for line in lines[s.lineno - 1 : s.end_lineno]), needed
    )


def _names_bound_by(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Import(names) | ast.ImportFrom(_, names):
            return [alias.asname or alias.name.partition(".")[0] for alias in names]
    return [n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]


def _uses(source: Path, text: str, statements: Iterable[ast.AST]) -> _Uses:
    modules = [*_imports(statements), *(f"{PACKAGE.name}.{name}" for name in _LOADED_BY_NAME.findall(text))]
    return _Uses(modules, [file for name in _RESOURCE.findall(text) for file in source.parent.glob(name)])


def _imports(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module), names):
                yield from (module, *(f"{module}.{alias.name}" for alias in names))
            case ast.If(ast.Name("TYPE_CHECKING")):
                pass
            case ast.stmt() | ast.excepthandler() | ast.match_case():  # An expression holds no import.
                yield from _imports(ast.iter_child_nodes(node))


@cache
def _version(library: str) -> str | None:
    """None for an optional library that is not installed."""
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
