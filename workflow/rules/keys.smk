# In: raw splits and labels. Out: items, equations, verdicts and classes, as Parquet.

keys = plan.settings.keys
sharded = dict(jobs=plan.shard_jobs(), params={"shards": plan.shards()})

ingesting = plan.stage(
    "ingest",
    "keys.stages:ingest",
    after=[fetches[file] for file in keys.splits.values()],
    jobs=[{"split": split} for split in keys.splits],
    params={"question_column": keys.columns.question, "answer_column": keys.columns.answer},
    identity=list(keys.splits),
)
parsing = plan.stage("parse", "keys.stages:parse", after=[ingesting], **sharded)
evaluating = plan.stage("evaluate", "keys.stages:evaluate", after=[parsing], **sharded)
rechecking = plan.stage("recheck", "keys.stages:recheck", after=[evaluating])

ITEMS = plan.dataset("items", ingesting)


rule ingest:
    input:
        raw=lambda wildcards: plan.raw(keys.splits[wildcards.split]),
    output:
        items_=ITEMS,
        receipt=ingesting.receipt,
    log:
        ingesting.log,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=240,
    params:
        command=ingesting.command,
    shell:
        "{params.command}"


rule parse:
    input:
        items_=ITEMS,
    output:
        equations=plan.dataset("equations", parsing),
        receipt=parsing.receipt,
    log:
        parsing.log,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        command=parsing.command,
    shell:
        "{params.command}"


rule evaluate:
    input:
        items_=ITEMS,
        equations=rules.parse.output.equations,
    output:
        steps=plan.dataset("steps", evaluating),
        classes=plan.dataset("classes", evaluating),
        receipt=evaluating.receipt,
    log:
        evaluating.log,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        command=evaluating.command,
    shell:
        "{params.command}"


rule recheck:
    input:
        steps=plan.data["steps"],
    output:
        witnesses=plan.dataset("witnesses", rechecking),
        receipt=rechecking.receipt,
    log:
        rechecking.log,
    conda:
        ENVIRONMENT
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        command=rechecking.command,
    shell:
        "{params.command}"


if keys.labels:
    joining = plan.stage(
        "join_labels",
        "keys.labels:join_labels",
        after=[ingesting, fetches[keys.labels.file]],
        params={"columns": keys.labels.columns.model_dump()},
        identity=[keys.labels.split],
    )

    rule join_labels:
        input:
            raw=plan.raw(keys.labels.file),
            items_=ITEMS.format(split=keys.labels.split),
        output:
            labels=plan.dataset("labels", joining),
            receipt=joining.receipt,
        log:
            joining.log,
        conda:
            ENVIRONMENT
        params:
            command=joining.command,
        shell:
            "{params.command}"
