# Did the test set leak? In: a benchmark's splits, corpora and probes. Out: hits, pairs and trials.

import json

from mathaudit.provenance.code import code_of

leakage = plan.settings.leakage
sharded = {name: plan.sharded[c.file] for name, c in leakage.corpora.items() if c.file in plan.sharded}
single = {name: corpus for name, corpus in leakage.corpora.items() if name not in sharded}
problems_for = lambda wildcards: expand(
    rules.list_problems.output.problems, split=leakage.splits_for(wildcards.name)
)
columns_of = lambda wildcards: json.dumps(leakage.corpora[wildcards.name].columns)


rule list_problems:
    input:
        raw=lambda wildcards: plan.raw(leakage.splits[wildcards.split]),
    output:
        problems="<results>/data/problems/{split}.parquet",
        receipt=plan.receipt(
            "leakage.list_problems",
            leakage.splits,
            leakage.test_split,
            leakage.columns,
            plan.rows(leakage.splits.values()),
            job="{split}",
        ),
    log:
        "<logs>/list_problems/{split}.json",
    conda:
        ENVIRONMENT
    params:
        test_split=leakage.test_split,
        columns=as_json(leakage.columns),
        rows=lambda wildcards: json.dumps(plan.pins[leakage.splits[wildcards.split]].rows),
    shell:
        "mathaudit stage leakage.list_problems --raw {input.raw:q} --rows {params.rows}"
        " --split {wildcards.split} --test-split {params.test_split} --columns {params.columns:q}"
        " --problems {output.problems} --receipt {output.receipt} --log {log}"


rule scan_corpus:
    input:
        raw=lambda wildcards: plan.raw(leakage.corpora[wildcards.name].file),
        problems=problems_for,
    output:
        scans="<results>/data/scans/{name}.parquet",
        hits="<results>/data/hits/{name}.parquet",
        flags="<results>/data/flags/{name}.parquet",
        excerpts="<results>/data/excerpts/{name}.parquet",
        receipt=plan.receipt(
            "leakage.scan_corpus",
            leakage.model_dump(include={"splits", "test_split", "threshold"}),
            single,
            plan.rows(corpus.file for corpus in single.values()),
            job="{name}",
        ),
    log:
        "<logs>/scan_corpus/{name}.json",
    conda:
        ENVIRONMENT
    threads: leakage.threads
    resources:
        mem_mb=1500 + 500 * leakage.threads,
        runtime=1440,
    params:
        columns=columns_of,
        rows=lambda wildcards: json.dumps(plan.pins[leakage.corpora[wildcards.name].file].rows),
        test_split=leakage.test_split,
        threshold=leakage.threshold,
    shell:
        "mathaudit stage leakage.scan_corpus --raw {input.raw:q} --name {wildcards.name}"
        " --columns {params.columns:q} --rows {params.rows} --problems {input.problems}"
        " --test-split {params.test_split} --threshold {params.threshold} --threads {threads}"
        " --scans {output.scans} --hits {output.hits} --flags {output.flags} --excerpts {output.excerpts}"
        " --receipt {output.receipt} --log {log}"


if sharded:
    kept = {name: plan.scans_of(name) for name in sharded}

    # Each shard's scan is kept by its hash, outside the results, so only shards that have none get a job.
    rule scan_shards:
        input:
            problems=problems_for,
        output:
            receipt=temp("<results>/receipts/scan_shards/{name}.{first,[0-9]+}-{stop,[0-9]+}-{hash}.json"),
        log:
            "<logs>/scan_shards/{name}.{first}-{stop}-{hash}.json",
        conda:
            ENVIRONMENT
        threads: leakage.threads
        resources:
            mem_mb=1500 + 500 * leakage.threads,
            runtime=1440,
        params:
            listed=lambda wildcards: str(sharded[wildcards.name].list),
            folder=lambda wildcards: str(sharded[wildcards.name].folder),
            kept=lambda wildcards: str(kept[wildcards.name]),
            columns=columns_of,
            test_split=leakage.test_split,
            threshold=leakage.threshold,
        shell:
            "mathaudit stage leakage.scan_shards --listed {params.listed:q} --folder {params.folder:q}"
            " --first {wildcards.first} --stop {wildcards.stop} --columns {params.columns:q}"
            " --problems {input.problems} --test-split {params.test_split} --threshold {params.threshold}"
            " --threads {threads} --kept {params.kept} --receipt {output.receipt} --log {log}"

    rule gather_shards:
        input:
            lambda wildcards: [
                f"{plan.root}/receipts/scan_shards/{wildcards.name}.{group}.json"
                for group in sharded[wildcards.name].groups_to_scan(
                    kept[wildcards.name], leakage.corpora[wildcards.name].shards_per_job
                )
            ],
            raw=lambda wildcards: plan.raw(leakage.corpora[wildcards.name].file),
            problems=problems_for,
        output:
            scans="<results>/data/scans/{name}.parquet",
            hits="<results>/data/hits/{name}.parquet",
            flags="<results>/data/flags/{name}.parquet",
            excerpts="<results>/data/excerpts/{name}.parquet",
            shards="<results>/data/shards/{name}.parquet",
            receipt=plan.receipt(
                "leakage.gather_shards",
                kept,
                {name: [leakage.corpora[name].file, corpus.pin.sha256] for name, corpus in sharded.items()},
                job="{name}",
            ),
        log:
            "<logs>/gather_shards/{name}.json",
        wildcard_constraints:
            name="|".join(sharded),
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=240,
        params:
            kept=lambda wildcards: json.dumps(str(kept[wildcards.name])),
            columns=columns_of,
            test_split=leakage.test_split,
            threshold=leakage.threshold,
            scanner=code_of("leakage.scan_shards").sha256,
        shell:
            "mathaudit stage leakage.gather_shards --raw {input.raw:q} --name {wildcards.name}"
            " --columns {params.columns:q} --problems {input.problems} --test-split {params.test_split}"
            " --threshold {params.threshold} --scanner {params.scanner} --kept {params.kept:q}"
            " --scans {output.scans} --hits {output.hits} --flags {output.flags} --excerpts {output.excerpts}"
            " --shards {output.shards} --receipt {output.receipt} --log {log}"

    ruleorder: gather_shards > scan_corpus


rule show_pairs:
    input:
        excerpts=expand(rules.scan_corpus.output.excerpts, name=leakage.corpora),
        hits=expand(rules.scan_corpus.output.hits, name=leakage.corpora),
        problems=expand(rules.list_problems.output.problems, split=leakage.splits),
    output:
        pair_texts="<results>/data/pair_texts/all.parquet",
        page="<results>/pairs.md",
        receipt=plan.receipt("leakage.show_pairs", leakage.splits, leakage.corpora),
    log:
        "<logs>/show_pairs/all.json",
    conda:
        ENVIRONMENT
    shell:
        "mathaudit stage leakage.show_pairs --excerpts {input.excerpts} --hits {input.hits}"
        " --problems {input.problems} --pair-texts {output.pair_texts} --page {output.page}"
        " --receipt {output.receipt} --log {log}"


plan.made["leakage"] = [
    *expand(rules.list_problems.output, split=leakage.splits),
    *expand(rules.scan_corpus.output, name=single),
    *(expand(rules.gather_shards.output, name=sharded) if sharded else []),
    *rules.show_pairs.output,
]


if leakage.probes:
    probe_rows = {name: plan.pins[probe.file].rows for name, probe in leakage.probes.items()}

    rule try_methods:
        input:
            raw=[plan.raw(probe.file) for probe in leakage.probes.values()],
            problems=expand(rules.list_problems.output.problems, split=leakage.test_split),
        output:
            trials="<results>/data/trials/all.parquet",
            receipt=plan.receipt(
                "leakage.try_methods", leakage.probes, probe_rows, leakage.test_split, leakage.threshold
            ),
        log:
            "<logs>/try_methods/all.json",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=240,
        params:
            probes=as_json(leakage.probes),
            rows=as_json(probe_rows),
            threshold=leakage.threshold,
        shell:
            "mathaudit stage leakage.try_methods --raw {input.raw:q} --problems {input.problems}"
            " --probes {params.probes:q} --rows {params.rows:q} --threshold {params.threshold}"
            " --trials {output.trials} --receipt {output.receipt} --log {log}"

    plan.made["leakage"] += rules.try_methods.output


rule gate_leakage:
    input:
        data=plan.data("leakage"),
    output:
        summary=report("<results>/expectations/leakage.json", category="Provenance"),
        receipt=plan.receipt("leakage.gate_leakage", plan.data("leakage")),
    log:
        "<logs>/gate_leakage/all.json",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=3000,
        runtime=240,
    shell:
        "mathaudit stage leakage.gate_leakage --data {input.data}"
        " --summary {output.summary} --receipt {output.receipt} --log {log}"


plan.made["leakage"] += rules.gate_leakage.output
