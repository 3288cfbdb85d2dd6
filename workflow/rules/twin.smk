# In: the original problems and their twins. Out: each twin's tests, and the candidates drawn.

twin_files = sorted(set(robustness.twin.files()))

comparing_twins = plan.stage(
    "compare_twins",
    "robustness.stages:compare_twins",
    after=[fetches[file] for file in twin_files],
    params={
        "settings": robustness.twin.model_dump(),
        "rows": {file: plan.pins[file].rows for file in twin_files},
    },
)
twin_outputs = {"comparisons": plan.dataset("twin_comparisons", comparing_twins)}
if any(twin.draw for twin in robustness.twin.sets.values()):
    twin_outputs["draws"] = plan.dataset("twin_draws", comparing_twins)


rule compare_twins:
    input:
        raw=[plan.raw(file) for file in twin_files],
    output:
        **twin_outputs,
        receipt=comparing_twins.receipt,
    log:
        comparing_twins.log,
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        command=comparing_twins.command,
    shell:
        "{params.command}"
