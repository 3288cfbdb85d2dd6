# Does the score survive? In: logs, scores and twin sets. Out: gaps, tests of twins, and tests of cutoffs.

robustness = plan.settings.robustness
model_files = [robustness.models] if robustness.models else []
plan.made["robustness"] = []


if gap := robustness.gap:
    gap_files = sorted({*gap.files(), *model_files})

    rule measure_gaps:
        input:
            raw=[plan.raw(file) for file in gap_files],
        output:
            data=expand("<results>/data/{data}/all.parquet", data=gap.data()),
            receipt=plan.receipt("robustness.measure_gaps", gap, robustness.models),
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
            models=as_json(robustness.models),
        shell:
            "mathaudit stage robustness.measure_gaps --raw {input.raw:q} --references {params.references:q}"
            " --comparisons {params.comparisons:q} --models {params.models:q}"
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
