# In: saved replies. Out: each rule's verdict on each, their scores on a revised key, and published scores.

grading = plan.settings.grading

regrading = plan.stage(
    "regrade",
    "grading.stages:regrade",
    after=[fetches[log.file] for log in grading.logs.values()],
    jobs=[{"name": name} for name in grading.logs],
    params={
        "logs": {
            name: {"rules": grading.rules, **log.model_dump(exclude_none=True)}
            for name, log in grading.logs.items()
        }
    },
    identity=plan.graders(),
)


rule regrade:
    input:
        raw=lambda wildcards: plan.raw(grading.logs[wildcards.name].file),
    output:
        replies=plan.dataset("replies", regrading),
        grades=plan.dataset("grades", regrading),
        receipt=regrading.receipt,
    log:
        regrading.log,
    wildcard_constraints:
        name=r"[\w-]+",
    priority: 2  # The longest jobs start first.
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=240,
    params:
        command=regrading.command,
    shell:
        "{params.command}"


if plan.settings.keys and (labels := plan.settings.keys.labels):
    originals = plan.settings.keys.splits[labels.split]
    relabelling = plan.stage(
        "relabel",
        "grading.labels:relabel",
        after=[regrading, fetches[labels.file], fetches[originals]],
        params={
            "label_columns": labels.columns.model_dump(),
            "original_columns": plan.settings.keys.columns.model_dump(exclude_none=True),
        },
    )

    rule relabel:
        input:
            replies=plan.data["replies"],
            labels=plan.raw(labels.file),
            originals=plan.raw(originals),
        output:
            relabelled=plan.dataset("relabelled", relabelling),
            receipt=relabelling.receipt,
        log:
            relabelling.log,
        conda:
            ENVIRONMENT
        params:
            command=relabelling.command,
        shell:
            "{params.command}"


if grading.leaderboards:
    reading_boards = plan.stage(
        "read_leaderboards",
        "grading.stages:read_leaderboards",
        after=[fetches[board.file] for board in grading.leaderboards],
        params={"boards": [board.model_dump() for board in grading.leaderboards]},
    )

    rule read_leaderboards:
        input:
            raw=[plan.raw(board.file) for board in grading.leaderboards],
        output:
            published=plan.dataset("published", reading_boards),
            receipt=reading_boards.receipt,
        log:
            reading_boards.log,
        conda:
            ENVIRONMENT
        params:
            command=reading_boards.command,
        shell:
            "{params.command}"
