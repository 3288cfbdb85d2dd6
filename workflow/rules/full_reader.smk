# In: items. Out: the full reader's verdicts, classes, findings, signals and corrections, as Parquet.

reading = plan.stage("read_fully", "keys.stages:read_fully", after=[ingesting], **sharded)
rechecking_fully = plan.stage("recheck_fully", "keys.stages:recheck", after=[reading])


rule read_fully:
    input:
        items_=ITEMS,
    output:
        steps=plan.dataset("full_steps", reading),
        classes=plan.dataset("full_classes", reading),
        findings=plan.dataset("findings", reading),
        signals=plan.dataset("signals", reading),
        corrections=plan.dataset("corrections", reading),
        standings=plan.dataset("standings", reading),
        receipt=reading.receipt,
    log:
        reading.log,
    priority: 1  # The longest jobs start first.
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        command=reading.command,
    shell:
        "{params.command}"


rule recheck_fully:
    input:
        steps=plan.data["full_steps"],
    output:
        witnesses=plan.dataset("full_witnesses", rechecking_fully),
        receipt=rechecking_fully.receipt,
    log:
        rechecking_fully.log,
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        command=rechecking_fully.command,
    shell:
        "{params.command}"
