"""Print the public interface: commands and flags, config keys, and Python names with their parameters.

tests/promises/test_interface.py holds the code to the last release's. Renew that at each release:

    python scripts/interface.py > tests/promises/interface.yaml
"""

import ast
import enum
import inspect
import pkgutil
import re
import typing
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

import click
import yaml

import mathaudit
from mathaudit import adapters
from mathaudit.cli import commands
from mathaudit.config.settings import Settings

_ADDRESS = re.compile(r" at 0x[0-9a-f]+")  # A function's differs in each process.
MODULES = [
    "mathaudit",
    *(module.name for module in pkgutil.iter_modules(adapters.__path__, "mathaudit.adapters.")),
    "mathaudit.grading.answer_forms",
    "mathaudit.grading.equivalence",
    "mathaudit.grading.harness_rules",
    "mathaudit.grading.rules",
    "mathaudit.keys.shots",
]

Facts = dict[str, Any]
Members = dict[str, Facts]
"""The flags of a command, the keys of a config's section, or the parameters or fields of a Python name."""
Entries = Iterator[tuple[str, Members]]


def public_names(module: str) -> list[str]:
    """What a module lists in `__all__`, or else what it defines with no leading underscore."""
    if names := set(getattr(import_module(module), "__all__", ())):
        return sorted(names)
    for node in ast.parse(inspect.getsource(import_module(module))).body:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
                names.add(name)
    return sorted(name for name in names if not name.startswith("_"))


def methods_of(kind: type) -> dict[str, Any]:
    """The public methods and properties that the project gave a class."""
    return {
        name: member
        for name, member in inspect.getmembers(kind)
        if not name.startswith("_") or name in ("__call__", "__bool__", "__iter__", "__len__")
        if _is_ours(getattr(member, "fget", None) or getattr(member, "func", member))
        and name not in fields_of(kind)
        if inspect.isroutine(member) or isinstance(member, property)
    }


def fields_of(kind: type) -> dict[str, Any]:
    """The type of each public field of a dataclass or a named tuple."""
    return {name: hint for name, hint in inspect.get_annotations(kind).items() if not name.startswith("_")}


def row_types(hint: Any) -> Iterator[type]:
    """The project's classes in a field's type that are not exported, as `Row` is in `list[Row]`."""
    if inspect.isclass(hint) and _is_ours(hint) and hint.__name__ not in mathaudit.__all__:
        yield hint
    for argument in typing.get_args(hint):
        yield from row_types(argument)


def _is_ours(value: object) -> bool:
    return str(getattr(value, "__module__", "")).startswith("mathaudit")


def interface(names: Iterable[str]) -> dict[str, Members]:
    """The commands, the config, and those of the Python `names`, given as `module:name`, that exist."""
    schema = Settings.model_json_schema()
    entries = dict([*_command("mathaudit", commands), *_section("config", schema, schema["$defs"])])
    for name in names:
        try:
            value = pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            continue
        entries.update(_python(name, value))
    return entries


def _stated(**facts: Any) -> Facts:
    return {key: value for key, value in facts.items() if value is not None and value is not False}


def _command(name: str, command: click.Command) -> Entries:
    members, arguments = {}, 0
    for parameter in command.get_params(click.Context(command, **command.context_settings)):
        info = parameter.to_info_dict()
        facts = _stated(
            required=parameter.required,
            default=str(info["default"])
            if info["default"] not in (None, ()) and not info.get("is_flag")
            else None,
            choices=sorted(info["type"].get("choices", ())) or None,
            repeats=parameter.multiple or parameter.nargs == -1,
        )
        if isinstance(parameter, click.Option):
            flags = parameter.opts + parameter.secondary_opts
            members |= {flag: {"takes_value": not parameter.is_flag, **facts} for flag in flags}
        else:
            arguments += 1
            members[f"argument {arguments}"] = facts
    yield name, members
    for word, subcommand in sorted(getattr(command, "commands", {}).items()):
        yield from _command(f"{name} {word}", subcommand)


def _alternatives(schema: Facts, definitions: Facts) -> Iterator[Facts]:
    """The schemas that a key's value, or each entry of it, may follow."""
    yield (schema := definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema)
    entries = [
        schema.get("items"),
        schema.get("additionalProperties"),
        *schema.get("patternProperties", {}).values(),
    ]
    for inner in [*schema.get("anyOf", ()), *entries]:
        if isinstance(inner, dict):
            yield from _alternatives(inner, definitions)


def _section(name: str, schema: Facts, definitions: Facts) -> Entries:
    members: Members = {}
    yield name, members
    for key, value in schema["properties"].items():
        forms = list(_alternatives(value, definitions))
        members[key] = _stated(
            required=key in schema.get("required", ()),
            default=None if isinstance(value.get("default"), dict | None) else str(value["default"]),
            choices=sorted(choice for form in forms for choice in form.get("enum", ())) or None,
        )
        for form in forms:
            if "properties" in form:
                yield from _section(f"{name}.{key}", form, definitions)


def _python(name: str, value: Any) -> Entries:
    if inspect.isclass(value) and issubclass(value, enum.Enum):
        yield name, {member.name: {"value": member.value} for member in value}
    elif inspect.isfunction(value) or (inspect.isclass(value) and not issubclass(value, Exception)):
        yield name, _parameters(value)
    elif isinstance(value, str | tuple | dict):  # The names of rules.
        yield name, {key: {} for key in ([value] if isinstance(value, str) else value)}
    else:
        yield name, {}
    if inspect.isclass(value):
        for method, member in methods_of(value).items():
            yield from _python(f"{name}.{method}", member)
        for field, hint in fields_of(value).items():
            for row_type in row_types(hint):
                yield from _python(f"{name}.{field}", row_type)


def _parameters(function: Any) -> Members:
    members = {}
    for position, one in enumerate(inspect.signature(function).parameters.values()):
        if stars := {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind):
            members[stars] = {}
        elif not one.name.startswith("_"):
            members[one.name] = _stated(
                position=None if one.kind is one.KEYWORD_ONLY else position,
                required=one.default is one.empty,
                default=None if one.default is one.empty else _ADDRESS.sub("", repr(one.default)),
            )
    return members


if __name__ == "__main__":
    found = interface(f"{module}:{name}" for module in MODULES for name in public_names(module))
    print("# The interface of the last release. Written by scripts/interface.py.")
    for entry, members in found.items():
        print(f"{entry}:" if members else f"{entry}: {{}}")
        for member, facts in members.items():
            print(" ", yaml.safe_dump({member: facts}, default_flow_style=True, width=1_000).strip()[1:-1])
