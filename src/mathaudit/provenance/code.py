"""Which code a stage runs: the package's files that it can reach, and the libraries that those import."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from mathaudit.bundle import PACKAGE

_RESOURCE_ENDINGS = (".sql", ".jinja")
_DISTRIBUTIONS = {
    "dateutil": "python-dateutil",
    "yaml": "pyyaml",
    "Stemmer": "pystemmer",
    "vl_convert": "vl-convert-python",
}


class Code(NamedTuple):
    sha256: str
    libraries: dict[str, str]


def code_of(module: str, resources: Iterable[Path] = ()) -> Code:
    """Follow imports from `module`. A module uses the SQL and templates that it names in a string."""
    files, libraries, pending = set(resources), set(), [module]
    while pending:
        name = pending.pop()
        top = name.partition(".")[0]
        if top != PACKAGE.name:
            libraries.add(top)
        elif (source := _source_of(name)) and source not in files:
            imports, named = _uses(source)
            files |= {source, *named}
            pending += imports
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
def _uses(source: Path) -> tuple[list[str], list[Path]]:
    imports: list[str] = []
    resources: list[Path] = []
    code = source.read_text(encoding="utf-8")
    # Imports are statements, and every build waits for this: enter expressions only to find a resource.
    skipped = () if any(ending in code for ending in _RESOURCE_ENDINGS) else (ast.expr, ast.arguments)
    for node in _running(ast.parse(code), skipped):
        match node:
            case ast.Import(names):
                imports += [alias.name for alias in names]
            case ast.ImportFrom(str(module), names):
                imports += [module, *(f"{module}.{alias.name}" for alias in names)]
            case ast.Constant(str(text)) if text.endswith(_RESOURCE_ENDINGS) and "*" not in text:
                resources += source.parent.glob(text)
    return imports, resources


def _running(node: ast.AST, skipped: tuple[type[ast.AST], ...]) -> Iterator[ast.AST]:
    """Every node but those of the `skipped` types, and those that only a type checker reads."""
    yield node
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.If(ast.Name("TYPE_CHECKING")):
                pass
            case _ if not isinstance(child, skipped):
                yield from _running(child, skipped)


@cache
def _version(library: str) -> str | None:
    """None for an optional library that is not installed."""
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
