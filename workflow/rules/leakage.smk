# Did the test set leak? In: a benchmark's splits, corpora and probes. Out: hits, pairs and trials.

import json

leakage = plan.settings.leakage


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
        problems=lambda wildcards: expand(
            rules.list_problems.output.problems, split=leakage.splits_for(wildcards.name)
        ),
    output:
        scans="<results>/data/scans/{name}.parquet",
        hits="<results>/data/hits/{name}.parquet",
        flags="<results>/data/flags/{name}.parquet",
        excerpts="<results>/data/excerpts/{name}.parquet",
        receipt=plan.receipt(
            "leakage.scan_corpus",
            leakage.model_dump(include={"splits", "test_split", "corpora", "threshold"}),
            plan.rows(corpus.file for corpus in leakage.corpora.values()),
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
        columns=lambda wildcards: json.dumps(leakage.corpora[wildcards.name].columns),
        rows=lambda wildcards: json.dumps(plan.pins[leakage.corpora[wildcards.name].file].rows),
        test_split=leakage.test_split,
        threshold=leakage.threshold,
    shell:
        "mathaudit stage leakage.scan_corpus --raw {input.raw:q} --name {wildcards.name}"
        " --columns {params.columns:q} --rows {params.rows} --problems {input.problems}"
        " --test-split {params.test_split} --threshold {params.threshold} --threads {threads}"
        " --scans {output.scans} --hits {output.hits} --flags {output.flags} --excerpts {output.excerpts}"
        " --receipt {output.receipt} --log {log}"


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
    *expand(rules.scan_corpus.output, name=leakage.corpora),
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
