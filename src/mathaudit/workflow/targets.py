"""Slips in the arguments of a build, caught before Snakemake, which cannot say what was meant."""

import shlex
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

from mathaudit.bundle import CONFIGS
from mathaudit.errors import BadInput

# Not taken from the report's parts, which are slow to import.
PART_NAMES = ("keys", "grading", "leakage", "robustness")
_OVERRIDES = ("--config", "-C")


def check_arguments(arguments: Sequence[str], config: Mapping[str, Any], path: Path) -> None:
    for flag, value in pairwise(arguments):
        if flag in _OVERRIDES and "=" not in value:
            raise BadInput(f"{flag} takes KEY=VALUE. To name a config: --configfile {shlex.quote(value)}")
    # After a flag, only Snakemake can tell a target from the flag's value.
    for target in takewhile(lambda word: not word.startswith("-"), arguments):
        if target.endswith((".yaml", ".yml")) or target in CONFIGS:
            raise BadInput(f"To name a config: mathaudit run --configfile {shlex.quote(target)}")
        if target in PART_NAMES:
            if not any(word.startswith(_OVERRIDES) for word in arguments):
                _check_part(target, config, path)
        elif target.isalpha() and (near := get_close_matches(target.lower(), PART_NAMES, n=1, cutoff=0.7)):
            raise BadInput(f"No rule to produce {target}. The nearest part is `{near[0]}`.")


def _check_part(part: str, config: Mapping[str, Any], path: Path) -> None:
    """A config that amends another has the parts that it does not drop, since the bundled ones have all."""
    amends = config.get("extends", "sources" not in config)
    if config.get(part, amends) in (None, False):
        raise BadInput(
            f"{path}: has no `{part}` section to build. `mathaudit init` writes an example of each."
        )
