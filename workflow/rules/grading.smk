# Did the grader read the reply? In: logs. Out: each rule's verdicts, and scores on a revised key.

grading = plan.settings.grading
batches = plan.log_batches()
plan.made["grading"] = []


# Each job has a rule, so that its receipt depends on its own logs alone.
for job, logs in batches.items():
    made = dict(
        replies=f"{plan.root}/data/replies/{job}.parquet",
        grades=f"{plan.root}/data/grades/{job}.parquet",
        recorded=f"{plan.root}/data/recorded/{job}.parquet",
        quotes=f"{plan.root}/data/quotes/{job}.parquet",
        questions=f"{plan.root}/data/questions/{job}.parquet",
        receipt=plan.receipt("grading.regrade", logs, grading.rules, job=job),
    )

    rule:
        name:
            f"regrade_{job}"
        input:
            raw=[plan.raw(file) for file in files_of_logs(logs)],
        output:
            **made,
        log:
            f"<logs>/regrade/{job}.json",
        priority: 2  # The longest jobs start first.
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=240,
        params:
            references=as_json(files_of_logs(logs)),
            logs=as_json(logs),
            rules=as_json(grading.rules),
        shell:
            "mathaudit stage grading.regrade --raw {input.raw:q} --references {params.references:q}"
            " --logs {params.logs:q} --rules {params.rules:q}"
            " --replies {output.replies} --grades {output.grades} --recorded {output.recorded}"
            " --quotes {output.quotes} --questions {output.questions}"
            " --receipt {output.receipt} --log {log}"

    plan.made["grading"] += made.values()


rule regrade:
    input:
        list(plan.made["grading"]),


if plan.settings.keys and keys.labels:

    rule relabel:
        input:
            replies=plan.data("grading", ["replies"]),
            labels=plan.raw(keys.labels.file),
            originals=plan.raw(keys.splits[keys.labels.split]),
        output:
            relabelled="<results>/data/relabelled/all.parquet",
            receipt=plan.receipt("grading.relabel", batches, keys.labels, keys.splits, keys.columns),
        log:
            "<logs>/relabel/all.json",
        conda:
            ENVIRONMENT
        params:
            label_columns=as_json(keys.labels.columns),
            original_columns=as_json(keys.columns.model_dump(exclude_none=True)),
        shell:
            "mathaudit stage grading.relabel --replies {input.replies}"
            " --labels {input.labels:q} --label-columns {params.label_columns:q}"
            " --originals {input.originals:q} --original-columns {params.original_columns:q}"
            " --relabelled {output.relabelled} --receipt {output.receipt} --log {log}"

    plan.made["grading"] += rules.relabel.output


if grading.leaderboards:

    rule read_leaderboards:
        input:
            raw=[plan.raw(board.file) for board in grading.leaderboards],
        output:
            published="<results>/data/published/all.parquet",
            receipt=plan.receipt("grading.read_leaderboards", grading.leaderboards),
        log:
            "<logs>/read_leaderboards/all.json",
        conda:
            ENVIRONMENT
        params:
            boards=as_json(grading.leaderboards),
        shell:
            "mathaudit stage grading.read_leaderboards --raw {input.raw:q} --boards {params.boards:q}"
            " --published {output.published} --receipt {output.receipt} --log {log}"

    plan.made["grading"] += rules.read_leaderboards.output


rule gate_grading:
    input:
        data=plan.data("grading"),
    output:
        summary=report("<results>/expectations/grading.json", category="Provenance"),
        receipt=plan.receipt("grading.gate_grading", plan.data("grading")),
    log:
        "<logs>/gate_grading/all.json",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=3000,
        runtime=240,
    shell:
        "mathaudit stage grading.gate_grading --data {input.data}"
        " --summary {output.summary} --receipt {output.receipt} --log {log}"


plan.made["grading"] += rules.gate_grading.output
