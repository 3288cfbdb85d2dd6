"""The commands that run an export's tasks, and that read their logs."""

import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path

from mathaudit.exporting.folder import VARIANTS
from mathaudit.logs.exported import LOGLIKELIHOOD


def instructions(folder: Path, name: str, counts: Mapping[str, int], shots: int) -> Iterator[str]:
    """Lines that a shell can take as they are, once MODEL is filled in."""
    folder = folder.resolve()
    tasks = ",".join(f"{name}_{part}" for part in counts)
    inspect = {part: shlex.quote(f"{folder / 'inspect_tasks.py'}@{part}") for part in counts}
    scoring = inspect.pop(LOGLIKELIHOOD)
    yield f"# Items: {', '.join(f'{part} {count:,}' for part, count in counts.items())}. Shots: {shots}."
    yield "\n# With lm-eval:"
    yield (
        f"lm_eval --model hf --model_args pretrained=MODEL --include_path {shlex.quote(str(folder))} "
        f"--tasks {tasks} --log_samples --output_path {name}_logs"
    )
    yield "\n# Or with Inspect (for an hf/ model, add -M do_sample=false):"
    yield f"inspect eval {' '.join(inspect.values())} --model PROVIDER/MODEL --log-dir {name}_logs"
    yield "# Only providers that score a raw prompt give a log-likelihood; hf and chat APIs do not."
    yield f"inspect eval {scoring} --model vllm-completions/MODEL --log-dir {name}_logs"
    yield "\n# Then:"
    yield f"mathaudit grade {name}_logs"
    yield f"mathaudit probes {name}_logs"
    if VARIANTS in counts:
        yield f"mathaudit gap {name}_logs"
