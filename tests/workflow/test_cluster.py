"""A build whose jobs are handed to a scheduler, each to plan the workflow again in a process of its own."""

import shlex
import shutil
from collections import Counter

from builds import only

SHARDS = {"test": 2, "train": 1}


def tables_of(build):
    return {file.name: file.read_bytes() for file in (build.results / "tables").iterdir()}


def test_a_sharded_build_on_a_cluster_gives_the_local_tables(build, keys_build, tmp_path):
    config, submit, submitted = (tmp_path / name for name in ("audit.yaml", "submit.sh", "submitted"))
    config.write_text(f"{only('keys')}keys:\n  shards: {SHARDS}\n")
    # Each job costs a start of Snakemake, so of those that shards do not touch only a fetch is left to do.
    results = shutil.copytree(keys_build.results, tmp_path / "work/results/sample")
    shutil.rmtree(results / "tables")
    shutil.rmtree(results / "receipts/fetch_sample_labels")
    # A node starts a job in a folder of its own choice.
    submit.write_text(
        f'echo "$1 $2 $3 $4" >> {shlex.quote(str(submitted))}\ncd /\nsh "$5" > "$0.$$.log" 2>&1 &\necho $!\n'
    )
    command = f"sh {shlex.quote(str(submit))} {{rule}} {{threads}} {{resources.mem_mb}} {{resources.runtime}}"

    clustered = build(
        tmp_path / "work",
        *("--configfile", config, "--executor", "cluster-generic", "--jobs", 4),
        *("--cluster-generic-submit-cmd", command, "--seconds-between-status-checks", 1),
        *("--max-status-checks-per-second", 100, "--default-resources", "mem_mb=1000", "runtime=30"),
        cores=2,
    )

    jobs = Counter(line.split()[0] for line in submitted.read_text().splitlines())
    assert jobs["evaluate"] == jobs["read_fully"] == sum(SHARDS.values())
    assert "fetch_sample_labels" in clustered.rules
    assert not [rule for rule in jobs if rule.startswith("fetch")]
    assert tables_of(clustered) == tables_of(keys_build) != {}
