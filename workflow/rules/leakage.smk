# In: a benchmark's splits, corpora and probes. Out: hits, the pairs side by side, and each method's trials.

from mathaudit.provenance.layout import PAIRS

leakage = plan.settings.leakage

listing_problems = plan.stage(
    "list_problems",
    "leakage.stages:list_problems",
    after=[fetches[file] for file in leakage.splits.values()],
    jobs=[{"split": split} for split in leakage.splits],
    params={
        "test_split": leakage.test_split,
        "columns": leakage.columns.model_dump(),
        "rows": {split: plan.pins[file].rows for split, file in leakage.splits.items()},
    },
    identity=list(leakage.splits),
)
scanning = plan.stage(
    "scan_corpus",
    "leakage.stages:scan_corpus",
    after=[listing_problems, *(fetches[corpus.file] for corpus in leakage.corpora.values())],
    jobs=[{"name": name} for name in leakage.corpora],
    params={
        "corpora": {name: corpus.model_dump() for name, corpus in leakage.corpora.items()},
        "rows": {name: plan.pins[corpus.file].rows for name, corpus in leakage.corpora.items()},
        "test_split": leakage.test_split,
        "threshold": leakage.threshold,
    },
    context={"threads": leakage.threads},
)
pairing = plan.stage("show_pairs", "leakage.stages:show_pairs", after=[scanning])

PROBLEMS = plan.dataset("problems", listing_problems)


rule list_problems:
    input:
        raw=lambda wildcards: plan.raw(leakage.splits[wildcards.split]),
    output:
        problems=PROBLEMS,
        receipt=listing_problems.receipt,
    log:
        listing_problems.log,
    conda:
        ENVIRONMENT
    params:
        command=listing_problems.command,
    shell:
        "{params.command}"


rule scan_corpus:
    input:
        raw=lambda wildcards: plan.raw(leakage.corpora[wildcards.name].file),
        problems=lambda wildcards: expand(PROBLEMS, split=leakage.splits_for(wildcards.name)),
    output:
        scans=plan.dataset("scans", scanning),
        hits=plan.dataset("hits", scanning),
        flags=plan.dataset("flags", scanning),
        excerpts=plan.dataset("excerpts", scanning),
        receipt=scanning.receipt,
    log:
        scanning.log,
    wildcard_constraints:
        name=r"[\w-]+",
    conda:
        ENVIRONMENT
    threads: leakage.threads
    resources:
        mem_mb=1500 + 500 * leakage.threads,
        runtime=1440,
    params:
        command=scanning.command,
    shell:
        "{params.command}"


rule show_pairs:
    input:
        excerpts=plan.data["excerpts"],
        hits=plan.data["hits"],
        problems=plan.data["problems"],
    output:
        pair_texts=plan.dataset("pair_texts", pairing),
        page=plan.page(PAIRS),
        receipt=pairing.receipt,
    log:
        pairing.log,
    conda:
        ENVIRONMENT
    params:
        command=pairing.command,
    shell:
        "{params.command}"


if leakage.probes:
    trying = plan.stage(
        "try_methods",
        "leakage.stages:try_methods",
        after=[listing_problems, *(fetches[probe.file] for probe in leakage.probes.values())],
        params={
            "probes": {name: probe.model_dump() for name, probe in leakage.probes.items()},
            "rows": {name: plan.pins[probe.file].rows for name, probe in leakage.probes.items()},
            "threshold": leakage.threshold,
        },
    )

    rule try_methods:
        input:
            raw=[plan.raw(probe.file) for probe in leakage.probes.values()],
            problems=PROBLEMS.format(split=leakage.test_split),
        output:
            trials=plan.dataset("trials", trying),
            receipt=trying.receipt,
        log:
            trying.log,
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=2000,
            runtime=240,
        params:
            command=trying.command,
        shell:
            "{params.command}"
