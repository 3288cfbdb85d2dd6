# In: the data that met its expectations. Out: tables, figures, the report and the manifest.
# `@<(printf ...)` hands over a long list as a file, since a command's arguments have a size limit.

from mathaudit.provenance.history import invocation

for part in filter(plan.tables, [*plan.parts, "summary"]):
    tables = plan.tables(part)
    table_names = [table.name for table in tables]
    queries = sorted({table.file for table in tables})
    table_data = plan.data(names={name for table in tables for name in table.reads})

    rule:
        name:
            f"tables_{part}"
        input:
            data=table_data,
            gates=expand("<results>/expectations/{part}.json", part=plan.parts_behind(part)),
        output:
            tables=expand("<results>/tables/{table}.parquet", table=table_names),
            markdown=expand("<results>/tables/{table}.md", table=table_names),
            csv=[report(f"<results>/tables/{table}.csv", category="Tables") for table in table_names],
            receipt=plan.receipt(
                "workflow.render_tables",
                table_names,
                table_data,
                rule=f"tables_{part}",
                resources=queries,
            ),
        log:
            f"<logs>/tables_{part}/all.json",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=3000,
            runtime=240,
        params:
            queries=list(map(str, queries)),
        shell:
            "mathaudit stage workflow.render_tables --queries {params.queries:q}"
            " --data @<(printf '%s\\n' {input.data}) --gates {input.gates}"
            " --tables {output.tables} --markdown {output.markdown} --csv {output.csv}"
            " --receipt {output.receipt} --log {log}"

    plan.made.setdefault(part, []).extend(getattr(rules, f"tables_{part}").output)


# Each part is a target, as in `mathaudit run keys`.
for part in plan.parts:

    rule:
        name:
            part
        input:
            plan.files(*plan.parts_behind(part)),


plan.made["report"] = []

if figures := plan.figures():

    rule draw_figures:
        input:
            tables=expand("<results>/tables/{table}.parquet", table=sorted({f.table for f in figures})),
        output:
            figures=[report(f"<results>/{figure.file}", category="Figures") for figure in figures],
            receipt=plan.receipt("workflow.draw_figures", [figure.name for figure in figures]),
        log:
            "<logs>/draw_figures/all.json",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=20,
        shell:
            "mathaudit stage workflow.draw_figures --tables {input.tables}"
            " --figures {output.figures} --receipt {output.receipt} --log {log}"

    plan.made["report"] += rules.draw_figures.output


# The data whose rows the page shows.
QUOTED = {"items", "full_steps", "full_classes", "corrections", "item_remarks", "standings", "labels"}
QUOTED |= {"suspects", "replies", "grades", "recorded", "quotes", "questions", "problems", "pair_texts"}


rule report:
    input:
        data=plan.data(names=QUOTED),
        tables=plan.files_in("tables", ".parquet"),
        csv=plan.files_in("tables", ".csv"),
        figures=plan.files_in("figures"),
        gates=plan.files_in("expectations"),
        receipts=plan.files_in("receipts"),
    output:
        report=report("<results>/report.md", category="Report"),
        page=report("<results>/report.html", category="Report"),
        findings="<results>/findings.json",
        receipt=plan.receipt(
            "workflow.report", plan.title, plan.description, plan.credits(), plan.sources(), plan.files()
        ),
    log:
        "<logs>/report/all.json",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        title=lambda wildcards: plan.title,
        description=lambda wildcards: plan.description,
        credits=as_json(plan.credits()),
        sources=as_json(plan.sources()),
    shell:
        "mathaudit stage workflow.report @<(printf '%s\\n' --data {input.data})"
        " --tables {input.tables} --csv {input.csv} --figures {input.figures} --gates {input.gates}"
        " --receipts @<(printf '%s\\n' {input.receipts}) --sources @<(printf '%s\\n' {params.sources:q})"
        " --title={params.title:q} --description={params.description:q} --credits {params.credits:q}"
        " --report {output.report} --page {output.page} --findings {output.findings}"
        " --receipt {output.receipt} --log {log}"


plan.made["report"] += rules.report.output


rule manifest:
    input:
        plan.files(),
        receipts=plan.files_in("receipts"),
    output:
        manifest=report("<results>/manifest.json", category="Provenance"),
        receipt=plan.receipt("workflow.manifest", plan.portable_config(), plan.files()),
    log:
        "<logs>/manifest/all.json",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        config=as_json(plan.portable_config()),
        sources=as_json(plan.sources()),
        invocation=as_json(invocation()),
    shell:
        "mathaudit stage workflow.manifest --receipts @<(printf '%s\\n' {input.receipts})"
        " --config @<(printf '%s\\n' {params.config:q}) --sources @<(printf '%s\\n' {params.sources:q})"
        " --invocation {params.invocation:q} --manifest {output.manifest}"
        " --receipt {output.receipt} --log {log}"


plan.made["report"] += rules.manifest.output
