# In: the sizes of the splits. Out: how the harnesses read answer forms, and which shots they draw.

probing = plan.stage("probe_rules", "keys.stages:probe_rules")


rule probe_rules:
    output:
        probes=plan.dataset("probes", probing),
        receipt=probing.receipt,
    log:
        probing.log,
    conda:
        ENVIRONMENT
    params:
        command=probing.command,
    shell:
        "{params.command}"


if keys.few_shot:
    drawing = plan.stage("draw_shots", "keys.stages:draw_shots", after=[ingesting])

    rule draw_shots:
        input:
            train=ITEMS.format(split="train"),
            test=ITEMS.format(split="test"),
        output:
            shots=plan.dataset("shots", drawing),
            receipt=drawing.receipt,
        log:
            drawing.log,
        conda:
            ENVIRONMENT
        params:
            command=drawing.command,
        shell:
            "{params.command}"
