"""The commands on a whole audit."""

import shlex
import sys
import textwrap
from pathlib import Path
from typing import Any

import click

from mathaudit.bundle import require_workflow
from mathaudit.cli import options
from mathaudit.io.signals import Interrupted


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@click.option(
    "--directory", metavar="DIR", default="audit", show_default=True, help="Where configs and results/ go."
)
@click.option(
    "--corpus",
    multiple=True,
    type=options.PATH,
    help="Training text: a file, folder or glob. May be repeated.",
)
@options.file_option("--against", "The logs' benchmark, with its solutions.")
@click.option(
    "--rule", "rules", multiple=True, metavar="NAME", help="A rule to set beside ours, as in `grade`."
)
@options.question_column
@click.option("--answer-column", metavar="NAME", help="A dataset's solutions. By default, picked by name.")
@options.log_columns
@click.option("--verifier-column", metavar="NAME", help="A score by which to choose the best sample.")
@options.reasoning_end
@options.require_reasoning_end
@click.option("--cores", type=click.IntRange(min=1), metavar="N", help="The cores to use. By default, all.")
@click.option("--no-download", is_flag=True, help="Take solutions and labels only from MATHAUDIT_MIRROR.")
@click.option(
    "--dry-run", "-n", is_flag=True, help="Say what each file is and write the configs, but no more."
)
def audit(no_download: bool, **choices: Any) -> None:
    """Audit logs, datasets or folders of them, with a report for each benchmark.

    It says what each file is, writes a config for you to edit, and builds it. Run again, it does only the
    new work. GSM8K and MATH-500 are known by their questions, and their solutions and labels are fetched.

    \b
    Examples:
      mathaudit audit logs/
      mathaudit audit logs/ test.jsonl --corpus training/ --directory checked
      mathaudit audit train.parquet
    """
    from mathaudit.io.escape import terminal_text
    from mathaudit.text.phrases import counted
    from mathaudit.workflow import audit as auditing

    audits = auditing.audit(**choices, download=not no_download, tell=lambda line: click.echo(line, err=True))
    for one in audits:
        click.echo(f"\nAudit of {terminal_text(one.title)}\n")
        for check in one.unchecked:
            lines = textwrap.wrap(
                f"Not checked: {check}", 100, break_long_words=False, break_on_hyphens=False
            )
            click.echo("\n  ".join(lines))
        command = ["mathaudit", "run", "--configfile", str(one.config), "--directory", choices["directory"]]
        click.echo("\n" * bool(one.unchecked) + (one.summary or f"To build it: {shlex.join(command)}"))
    if audits.index_page:
        click.echo(f"\nAll reports: {audits.index_page}")
    if audits.left_out:
        click.echo(f"mathaudit: {counted(len(audits.left_out), 'file was', 'files were')} left out", err=True)


@click.command(context_settings={"ignore_unknown_options": True})
@options.configfile
@click.option("--directory", metavar="DIR", default=".", help="Where results/ goes. By default, here.")
@click.argument("snakemake_flags", metavar="[PART] [SNAKEMAKE_FLAGS]...", nargs=-1, type=click.UNPROCESSED)
def run(configfile: str | None, directory: str, snakemake_flags: tuple[str, ...]) -> None:
    """Build an audit: its tables and its report, in results/.

    Name a part (keys, grading, leakage or robustness) to build only its tables. Other flags and targets
    go to Snakemake: --dry-run lists the jobs, --cores N limits them, --verbose shows Snakemake's own
    account, and `--quiet all` nothing but a failure.

    \b
    Examples:
      mathaudit run --configfile sample
      mathaudit run keys
      mathaudit run --configfile audit.yaml --directory work --cores 4
      mathaudit run --configfile audit.yaml --profile slurm
    """
    require_workflow()
    from mathaudit.workflow.launch import launch

    launch(configfile, directory, snakemake_flags)


@click.command(hidden=True, add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("name")
@click.argument("words", metavar="[OPTIONS]...", nargs=-1, type=click.UNPROCESSED)
def stage(name: str, words: tuple[str, ...]) -> None:
    """Run one job of the workflow, as its rule does."""
    require_workflow()
    try:
        from mathaudit.workflow.jobs import run_job

        sys.exit(run_job(name, words))
    except KeyboardInterrupt:  # The build says so, once for all its jobs.
        sys.exit(Interrupted().exit_status)


@click.command()
@click.argument("file", required=False, type=options.PATH)
@click.option(
    "--output",
    type=click.Path(path_type=Path),
    default=options.USUAL_CONFIG,
    show_default=True,
    help="The config to write.",
)
@click.option(
    "--question-column",
    multiple=True,
    metavar="NAME",
    help="The problem's column; repeat it to join several. By default, picked by its name.",
)
@click.option(
    "--answer-column", metavar="NAME", help="The worked solution's column. By default, picked by its name."
)
@click.option("--force", is_flag=True, help="Replace the output if it exists.")
def init(
    file: Path | None, output: Path, question_column: tuple[str, ...], answer_column: str | None, force: bool
) -> None:
    """Write a commented config for your dataset in FILE, or else a template.

    The config audits the answer keys. Its comments show how to add grading, leakage and robustness.

    \b
    Examples:
      mathaudit init data/train.jsonl
      mathaudit init made.parquet --answer-column response --output made.yaml
      mathaudit init
    """
    from mathaudit.config.starter import write_starter

    starter = write_starter(output, file, question_column, answer_column, force=force)
    if file:
        question = " and ".join(map(repr, starter.question)) or "none found"
        click.echo(f"Wrote {output}, which pins {file} (rows: {starter.rows:,}).")
        click.echo(f"  Question column: {question} (--question-column names another)")
        click.echo(f"  Solution column: {starter.answer!r} (--answer-column names another)")
    else:
        click.echo(
            f"Wrote the template {output}. Put your rows in {starter.path}, or edit `folder` and `path`."
        )
    click.echo(f"Next: mathaudit run --configfile {shlex.quote(str(output))}")


@click.command()
@click.argument("source")
@click.argument("revision", required=False)
@click.option("--configfile", metavar="FILE", help="The config to update. By default, config/config.yaml.")
def pin(source: str, revision: str | None, configfile: str | None) -> None:
    """Fetch SOURCE at REVISION, and put its hashes and row counts in the config.

    SOURCE is a name under `sources` in the config. Only those values change, and none unless every file
    could be read. Without REVISION, the source keeps its own, as suits a local file that you edited.

    \b
    Examples:
      mathaudit pin mine --configfile audit.yaml
      mathaudit pin gsm8k-platinum e762492455a1cf7967de89f05b6bef72fc713b66
    """
    from mathaudit.config.repin import editable_config, pin_source

    path = editable_config(configfile)
    changes = pin_source(path, source, revision, lambda note: click.echo(note, err=True))
    for keys, old, new in changes:
        click.echo(f"{'.'.join(keys)}: {'(none)' if old is None else old} -> {new}")
    if changes:
        click.echo(f"Updated {path}. Next: mathaudit run --configfile {shlex.quote(str(path))}")
    else:
        click.echo(f"{path} is unchanged: the files of {source} match their pins.")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@options.configfile
def mirror(folder: Path, configfile: str | None) -> None:
    """Fill DIR with every pinned file, for builds with no network.

    Files that match their pins are kept, and damaged ones replaced. DIR/index.json lists each file's hash,
    licence and URL.

    \b
    Examples:
      mathaudit mirror offline && MATHAUDIT_MIRROR=$PWD/offline mathaudit run
      mathaudit mirror offline --configfile audit.yaml
    """
    from mathaudit.config.loading import config_path
    from mathaudit.config.pinned import mirror_config

    errors = []
    for status, file, error in mirror_config(config_path(configfile), folder):
        click.echo(f"{status:8} {file}")
        errors += [error] if error else []
    if errors:
        raise type(errors[0])("\n".join([f"{folder} is incomplete.", *map(str, errors)]))
    command = shlex.join(["mathaudit", "run", *(["--configfile", configfile] if configfile else [])])
    click.echo(f"To build from it: MATHAUDIT_MIRROR={shlex.quote(str(folder.resolve()))} {command}")
