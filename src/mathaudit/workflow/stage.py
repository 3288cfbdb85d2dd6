"""A stage: one function, run by one rule as one or more jobs."""

import hashlib
import json
import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from mathaudit.bundle import PACKAGE
from mathaudit.provenance.code import code_of
from mathaudit.provenance.layout import RECEIPTS

_RECEIPT_CODE = PACKAGE / "provenance" / "receipts.py"


@dataclass(frozen=True, eq=False)
class Stage:
    root: str
    logs: str
    name: str
    function: str
    """As `module:name`. It is called with the rule's named files, its wildcards, `params` and `context`."""
    after: Sequence["Stage"] = ()
    params: Mapping[str, Any] = field(default_factory=dict)
    context: Mapping[str, Any] = field(default_factory=dict)
    """Arguments that cannot change the outputs, such as where a pinned file is looked for."""
    identity: Sequence[object] = ()
    """Whatever else decides the outputs, such as the pin of a fetch or the choice of input files."""
    resources: Sequence[Path] = ()
    jobs: Sequence[Mapping[str, Any]] = ({},)
    """The wildcards of each job."""

    @cached_property
    def record(self) -> dict[str, Any]:
        code = code_of(self.function.partition(":")[0], [*self.resources, _RECEIPT_CODE])
        return {
            "rule": self.name,
            "parameters": dict(self.params),
            "code_sha256": code.sha256,
            "libraries": code.libraries,
        }

    @cached_property
    def fingerprint(self) -> str:
        causes = [self.function, self.record, self.identity, [stage.fingerprint for stage in self.after]]
        return hashlib.sha256(json.dumps(causes, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def receipt(self) -> str:
        return f"{self.root}/{RECEIPTS}/{self.name}/{self.job}.{self.fingerprint}.json"

    @property
    def log(self) -> str:
        return f"{self.logs}/{self.name}/{self.job}.json"

    @property
    def job(self) -> str:
        return ".".join(f"{{{wildcard}}}" for wildcard in self.jobs[0]) or "all"

    def with_ancestors(self) -> list["Stage"]:
        return list(
            dict.fromkeys([*(stage for cause in self.after for stage in cause.with_ancestors()), self])
        )

    def each(self, pattern: str) -> list[str]:
        """The file that `pattern` names in each job."""
        return [pattern.format(**job) for job in self.jobs]

    def command(self, wildcards: Any, input: Any, output: Any) -> str:
        """The shell command of one job. Snakemake passes the arguments by these names."""
        job = {
            "root": self.root,
            "function": self.function,
            "log": self.log.format(**wildcards),
            "inputs": _by_name(input),
            "outputs": _by_name(output),
            "context": self.context,
            "record": {**self.record, "parameters": {**wildcards, **self.params}},
        }
        # A here-string, because a job over many shards would pass the size limit of an argument.
        python = shlex.quote(sys.executable)
        return f"{python} -P -m mathaudit.workflow.handover <<< {shlex.quote(json.dumps(job))}"


def _by_name(files: Any) -> dict[str, Any]:
    """Snakemake reserves the name `items`, so rules write `items_`."""
    return {name.removesuffix("_"): paths for name, paths in files.items()}
