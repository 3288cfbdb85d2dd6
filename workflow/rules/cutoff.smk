# In: scores on dated tasks, and the models' cutoffs. Out: each side of each cutoff, and their tests.

cutoff_files = sorted({*robustness.cutoff.files(), *filter(None, [robustness.models])})

splitting_scores = plan.stage(
    "split_at_cutoffs",
    "robustness.stages:split_at_cutoffs",
    after=[fetches[file] for file in cutoff_files],
    params={
        "settings": robustness.cutoff.model_dump(),
        "models": robustness.models,
        "rows": {file: plan.pins[file].rows for file in cutoff_files},
    },
)


rule split_at_cutoffs:
    input:
        raw=[plan.raw(file) for file in cutoff_files],
    output:
        sides=plan.dataset("cutoff_sides", splitting_scores),
        receipt=splitting_scores.receipt,
    log:
        splitting_scores.log,
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        command=splitting_scores.command,
    shell:
        "{params.command}"
