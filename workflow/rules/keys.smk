# Is the answer key right? In: raw splits and labels. Out: items, and each reader's verdicts on them.

import json

keys = plan.settings.keys
shards = plan.shards()


rule ingest:
    input:
        raw=lambda wildcards: plan.raw(keys.splits[wildcards.split]),
    output:
        items_="<results>/data/items/{split}.parquet",
        digests="<results>/data/digests/{split}.parquet",
        key_parts="<results>/data/key_parts/{split}.parquet",
        receipt=plan.receipt(
            "keys.ingest", keys.splits, keys.columns, plan.rows(keys.splits.values()), job="{split}"
        ),
    log:
        "<logs>/ingest/{split}.json",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=240,
    params:
        columns=as_json(keys.columns),
        rows=lambda wildcards: json.dumps(plan.pins[keys.splits[wildcards.split]].rows),
    shell:
        "mathaudit stage keys.ingest --raw {input.raw:q} --split {wildcards.split}"
        " --columns {params.columns:q} --items {output.items_} --digests {output.digests}"
        " --key-parts {output.key_parts} --rows {params.rows}"
        " --receipt {output.receipt} --log {log}"


rule evaluate:
    input:
        items_=rules.ingest.output.items_,
    output:
        equations="<results>/data/equations/{split}.{shard}.parquet",
        steps="<results>/data/steps/{split}.{shard}.parquet",
        classes="<results>/data/classes/{split}.{shard}.parquet",
        receipt=plan.receipt("keys.evaluate", shards, job="{split}.{shard}"),
    log:
        "<logs>/evaluate/{split}.{shard}.json",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=40,
    params:
        shards=lambda wildcards: shards[wildcards.split],
    shell:
        "mathaudit stage keys.evaluate --items {input.items_}"
        " --split {wildcards.split} --shard {wildcards.shard} --shards {params.shards}"
        " --equations {output.equations} --steps {output.steps} --classes {output.classes}"
        " --receipt {output.receipt} --log {log}"


rule read_fully:
    input:
        items_=rules.ingest.output.items_,
        key_parts=rules.ingest.output.key_parts,
    output:
        steps="<results>/data/full_steps/{split}.{shard}.parquet",
        classes="<results>/data/full_classes/{split}.{shard}.parquet",
        findings="<results>/data/findings/{split}.{shard}.parquet",
        signals="<results>/data/signals/{split}.{shard}.parquet",
        corrections="<results>/data/corrections/{split}.{shard}.parquet",
        standings="<results>/data/standings/{split}.{shard}.parquet",
        item_remarks="<results>/data/item_remarks/{split}.{shard}.parquet",
        receipt=plan.receipt("keys.read_fully", shards, job="{split}.{shard}"),
    log:
        "<logs>/read_fully/{split}.{shard}.json",
    priority: 1  # The longest jobs start first.
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        shards=lambda wildcards: shards[wildcards.split],
    shell:
        "mathaudit stage keys.read_fully --items {input.items_} --key-parts {input.key_parts}"
        " --split {wildcards.split} --shard {wildcards.shard} --shards {params.shards}"
        " --steps {output.steps} --classes {output.classes} --findings {output.findings}"
        " --signals {output.signals} --corrections {output.corrections} --standings {output.standings}"
        " --item-remarks {output.item_remarks} --receipt {output.receipt} --log {log}"


rule recheck:
    input:
        steps=plan.of_each_shard(rules.evaluate.output.steps),
        full_steps=plan.of_each_shard(rules.read_fully.output.steps),
    output:
        witnesses="<results>/data/witnesses/all.parquet",
        full_witnesses="<results>/data/full_witnesses/all.parquet",
        receipt=plan.receipt("keys.recheck", shards),
    log:
        "<logs>/recheck/all.json",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=120,
    shell:
        "mathaudit stage keys.recheck --steps {input.steps} --full-steps {input.full_steps}"
        " --witnesses {output.witnesses} --full-witnesses {output.full_witnesses}"
        " --receipt {output.receipt} --log {log}"


rule probe_rules:
    output:
        probes="<results>/data/probes/all.parquet",
        receipt=plan.receipt("keys.probe_rules"),
    log:
        "<logs>/probe_rules/all.json",
    conda:
        ENVIRONMENT
    shell:
        "mathaudit stage keys.probe_rules --probes {output.probes} --receipt {output.receipt} --log {log}"


plan.made["keys"] = [
    *expand(rules.ingest.output, split=keys.splits),
    *plan.of_each_shard(*rules.evaluate.output, *rules.read_fully.output),
    *rules.recheck.output,
    *rules.probe_rules.output,
]


if keys.labels:

    rule join_labels:
        input:
            raw=plan.raw(keys.labels.file),
            items_=expand(rules.ingest.output.items_, split=keys.labels.split),
        output:
            labels="<results>/data/labels/all.parquet",
            receipt=plan.receipt("keys.join_labels", keys.labels, plan.rows([keys.labels.file])),
        log:
            "<logs>/join_labels/all.json",
        conda:
            ENVIRONMENT
        params:
            columns=as_json(keys.labels.columns),
            rows=json.dumps(plan.pins[keys.labels.file].rows),
        shell:
            "mathaudit stage keys.join_labels --raw {input.raw:q} --items {input.items_} --rows {params.rows}"
            " --columns {params.columns:q} --labels {output.labels} --receipt {output.receipt} --log {log}"

    plan.made["keys"] += rules.join_labels.output


if keys.few_shot:

    rule draw_shots:
        input:
            train=expand(rules.ingest.output.items_, split="train"),
            test=expand(rules.ingest.output.items_, split="test"),
        output:
            shots="<results>/data/shots/all.parquet",
            receipt=plan.receipt("keys.draw_shots"),
        log:
            "<logs>/draw_shots/all.json",
        conda:
            ENVIRONMENT
        shell:
            "mathaudit stage keys.draw_shots --train {input.train} --test {input.test}"
            " --shots {output.shots} --receipt {output.receipt} --log {log}"

    plan.made["keys"] += rules.draw_shots.output


if plan.settings.grading:
    logs = list(plan.settings.grading.logs.values())
    log_readings = [log.model_dump(exclude={"family", "rules"}) for log in logs]

    rule find_suspects:
        input:
            raw=[plan.raw(file) for file in files_of_logs(logs)],
            items_=expand(rules.ingest.output.items_, split=keys.splits),
        output:
            suspects="<results>/data/suspects/all.parquet",
            voters="<results>/data/voters/all.parquet",
            receipt=plan.receipt("keys.find_suspects", log_readings, keys.splits),
        log:
            "<logs>/find_suspects/all.json",
        priority: 1
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=240,
        params:
            references=as_json(files_of_logs(logs)),
            logs=as_json(log_readings),
        shell:
            "mathaudit stage keys.find_suspects --raw {input.raw:q}"
            " --references {params.references:q} --logs {params.logs:q}"
            " --items {input.items_} --suspects {output.suspects} --voters {output.voters}"
            " --receipt {output.receipt} --log {log}"

    plan.made["keys"] += rules.find_suspects.output


rule gate_keys:
    input:
        data=plan.data("keys"),
    output:
        summary=report("<results>/expectations/keys.json", category="Provenance"),
        receipt=plan.receipt("keys.gate_keys", plan.data("keys"), plan.pinned_rows()),
    log:
        "<logs>/gate_keys/all.json",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=3000,
        runtime=240,
    params:
        pins=as_json(plan.pinned_rows()),
    shell:
        "mathaudit stage keys.gate_keys --data @<(printf '%s\\n' {input.data}) --pins {params.pins:q}"
        " --summary {output.summary} --receipt {output.receipt} --log {log}"


plan.made["keys"] += rules.gate_keys.output
