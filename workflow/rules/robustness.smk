# Does the score survive? In: a benchmark, models, logs, scores and twin sets.
# Out: variants, tasks, replies, probes, gaps, tests of twins, and tests of cutoffs.

from mathaudit.config.robustness import OWN_COMPARISON, GapComparison

robustness = plan.settings.robustness
model_files = [robustness.models] if robustness.models else []
plan.made["robustness"] = []


if variants := robustness.variants:
    varying, exporting = variants.for_vary(), variants.for_export()

    for kind in variants.kinds:

        rule:
            name:
                f"vary_{kind}"
            input:
                raw=plan.raw(variants.file),
                labels=[plan.raw(variants.labels.file)] if variants.labels else [],
            output:
                variants=f"<results>/variants/{kind}.jsonl",
                skipped=f"<results>/variants/{kind}.skipped.csv",
                receipt=plan.receipt("robustness.vary", varying, job=kind),
            log:
                f"<logs>/vary/{kind}.json",
            conda:
                ENVIRONMENT
            threads: 1 if variants.limit else 4
            resources:
                mem_mb=2000,
                runtime=120,
            params:
                settings=as_json(varying),
                kind=kind,
            shell:
                "mathaudit stage robustness.vary --raw {input.raw:q} --labels {input.labels:q}"
                " --settings {params.settings:q} --kind {params.kind} --jobs {threads}"
                " --variants {output.variants} --skipped {output.skipped} --receipt {output.receipt} --log {log}"

        plan.made["robustness"] += getattr(rules, f"vary_{kind}").output

    rule export:
        input:
            raw=plan.raw(variants.file),
            train=[plan.raw(variants.train)] if exporting["shots"] else [],
            variants=expand("<results>/variants/{kind}.jsonl", kind=variants.kinds),
        output:
            tasks=plan.task_files(),
            receipt=plan.receipt("robustness.export", exporting, variants.kinds, plan.rows([variants.file])),
        log:
            "<logs>/export/all.json",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=60,
        params:
            settings=as_json(exporting),
            rows=as_json(plan.pins[variants.file].rows),
        shell:
            "mathaudit stage robustness.export --raw {input.raw:q} --train {input.train:q}"
            " --variants {input.variants} --settings {params.settings:q} --rows {params.rows}"
            " --tasks {output.tasks} --receipt {output.receipt} --log {log}"

    plan.made["robustness"] += rules.export.output


# Each model has a rule, so that a new one runs no other.
for model_name, model in plan.models.items():

    rule:
        name:
            f"run_{model_name}"
        input:
            tasks=plan.task_files(),
        output:
            replies=plan.replies([model_name]),
            receipt=plan.receipt("robustness.run_model", model, plan.model_stamp(model_name), job=model_name),
        log:
            f"<logs>/run_model/{model_name}.json",
        localrule: bool(model.url)  # A cluster's nodes may have neither the network nor the key.
        conda:
            ENVIRONMENT
        threads: 1 if model.url else workflow.cores  # One model at a time is in memory.
        resources:
            mem_mb=2000 if model.url else 32000,
            runtime=1440,
        params:
            model=model_name,
            settings=as_json(model),
            folder=as_json(plan.model_folder(model_name)),
            kept=as_json(plan.kept_replies / model_name),
            replay=as_json(bool(plan.replay)),
            transcript=as_json(f"{plan.logs}/run_model/{model_name}.txt"),
        shell:
            "mathaudit stage robustness.run_model --tasks {input.tasks} --name {params.model}"
            " --settings {params.settings:q} --folder {params.folder:q} --kept {params.kept:q}"
            " --replay {params.replay} --transcript {params.transcript:q}"
            " --replies {output.replies} --receipt {output.receipt} --log {log}"

    plan.made["robustness"] += getattr(rules, f"run_{model_name}").output


if plan.models:
    solved = plan.replies(plan.models, ["original", "variants"])
    solved_names = [file.removeprefix(f"{plan.root}/") for file in solved]
    own = GapComparison(logs=[file for file in solved_names if file.endswith(".jsonl")], seed=variants.seed)
    unmeasured = {name: model.why_no_loglikelihood() for name, model in plan.models.items()}

    rule measure_model_gaps:
        input:
            raw=[*solved, *map(plan.raw, model_files)],
        output:
            data=expand("<results>/data/{data}/models.parquet", data=own.data()),
            receipt=plan.receipt("robustness.measure_gaps", own, robustness.models, job="models"),
        log:
            "<logs>/measure_gaps/models.json",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=120,
        params:
            references=as_json([*solved_names, *model_files]),
            comparisons=as_json({OWN_COMPARISON: own}),
            models=as_json(robustness.models),
        shell:
            "mathaudit stage robustness.measure_gaps --raw {input.raw:q} --references {params.references:q}"
            " --comparisons {params.comparisons:q} --models {params.models:q} --credits '{{}}'"
            " --data {output.data} --receipt {output.receipt} --log {log}"

    rule sum_probes:
        input:
            replies=plan.replies(plan.models, ["loglikelihood", "completion"]),
        output:
            probes="<results>/data/model_probes/all.parquet",
            receipt=plan.receipt("robustness.sum_probes", unmeasured),
        log:
            "<logs>/sum_probes/all.json",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=60,
        params:
            unmeasured=as_json(unmeasured),
        shell:
            "mathaudit stage robustness.sum_probes --replies {input.replies} --unmeasured {params.unmeasured:q}"
            " --probes {output.probes} --receipt {output.receipt} --log {log}"

    plan.made["robustness"] += [*rules.measure_model_gaps.output, *rules.sum_probes.output]


if gap := robustness.gap:
    gap_files = sorted({*gap.files(), *model_files})
    credits = {name: credit for name, credit in plan.credits().items() if name in gap.comparisons}

    rule measure_gaps:
        input:
            raw=[plan.raw(file) for file in gap_files],
        output:
            data=expand("<results>/data/{data}/all.parquet", data=gap.data()),
            receipt=plan.receipt("robustness.measure_gaps", gap, robustness.models, credits),
        log:
            "<logs>/measure_gaps/all.json",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=120,
        params:
            references=as_json(gap_files),
            comparisons=as_json(gap.comparisons),
            credits=as_json(credits),
            models=as_json(robustness.models),
        shell:
            "mathaudit stage robustness.measure_gaps --raw {input.raw:q} --references {params.references:q}"
            " --comparisons {params.comparisons:q} --models {params.models:q} --credits {params.credits:q}"
            " --data {output.data} --receipt {output.receipt} --log {log}"

    plan.made["robustness"] += rules.measure_gaps.output


if twin := robustness.twin:
    twin_rows = plan.rows(twin.files())
    has_draws = any(each.draw for each in twin.sets.values())

    rule compare_twins:
        input:
            raw=[plan.raw(file) for file in twin_rows],
        output:
            comparisons="<results>/data/twin_comparisons/all.parquet",
            draws=["<results>/data/twin_draws/all.parquet"] if has_draws else [],
            receipt=plan.receipt("robustness.compare_twins", twin, twin_rows),
        log:
            "<logs>/compare_twins/all.json",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=60,
        params:
            settings=as_json(twin),
            rows=as_json(twin_rows),
        shell:
            "mathaudit stage robustness.compare_twins --raw {input.raw:q} --rows {params.rows:q}"
            " --settings {params.settings:q} --comparisons {output.comparisons} --draws {output.draws}"
            " --receipt {output.receipt} --log {log}"

    plan.made["robustness"] += rules.compare_twins.output


if cutoff := robustness.cutoff:
    cutoff_rows = plan.rows([*cutoff.files(), *model_files])

    rule split_at_cutoffs:
        input:
            raw=[plan.raw(file) for file in cutoff_rows],
        output:
            sides="<results>/data/cutoff_sides/all.parquet",
            receipt=plan.receipt("robustness.split_at_cutoffs", cutoff, cutoff_rows, robustness.models),
        log:
            "<logs>/split_at_cutoffs/all.json",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=60,
        params:
            settings=as_json(cutoff),
            rows=as_json(cutoff_rows),
            models=as_json(robustness.models),
        shell:
            "mathaudit stage robustness.split_at_cutoffs --raw {input.raw:q} --rows {params.rows:q}"
            " --settings {params.settings:q} --models {params.models:q}"
            " --sides {output.sides} --receipt {output.receipt} --log {log}"

    plan.made["robustness"] += rules.split_at_cutoffs.output


rule gate_robustness:
    input:
        data=plan.data("robustness"),
    output:
        summary=report("<results>/expectations/robustness.json", category="Provenance"),
        receipt=plan.receipt("robustness.gate_robustness", plan.data("robustness")),
    log:
        "<logs>/gate_robustness/all.json",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=3000,
        runtime=240,
    shell:
        "mathaudit stage robustness.gate_robustness --data {input.data}"
        " --summary {output.summary} --receipt {output.receipt} --log {log}"


plan.made["robustness"] += rules.gate_robustness.output
