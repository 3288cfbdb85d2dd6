# In: logs, or tables of scores. Out: each model's gap, by family and against log-likelihood.

gap_files = sorted({*robustness.gap.files(), *filter(None, [robustness.models])})
comparisons = robustness.gap.comparisons

measuring_gaps = plan.stage(
    "measure_gaps",
    "robustness.stages:measure_gaps",
    after=[fetches[file] for file in gap_files],
    params={
        "references": gap_files,
        "comparisons": {name: comparison.model_dump() for name, comparison in comparisons.items()},
        "models": robustness.models,
    },
    identity=plan.graders(),
)


rule measure_gaps:
    input:
        raw=[plan.raw(file) for file in gap_files],
    output:
        **{name: plan.dataset(name, measuring_gaps) for c in comparisons.values() for name in c.data()},
        receipt=measuring_gaps.receipt,
    log:
        measuring_gaps.log,
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        command=measuring_gaps.command,
    shell:
        "{params.command}"
