# In: all Parquet data. Out: the expectations that it met, then tables, the report and the manifest.

gating = plan.stage(
    "gate", "quality.gate:run_gate", after=[*plan.stages], params={"pins": plan.pinned_rows()}
)
rendering = plan.stage(
    "tables", "report.render:render_tables", after=[gating], resources=[table.file for table in plan.tables()]
)
reporting = plan.stage(
    "report",
    "report.document:write_report",
    after=[rendering],
    params={"title": plan.settings.title or plan.settings.name, "sources": [*plan.sources().values()]},
)
listing = plan.stage(
    "manifest",
    "provenance.manifest:write_manifest",
    after=[reporting],
    context={"audit": plan.settings.name, "sources": plan.sources()},
)


rule gate:
    input:
        **plan.inputs(),
    output:
        summary=f"{plan.root}/expectations.json",
        receipt=gating.receipt,
    log:
        gating.log,
    conda:
        ENVIRONMENT
    params:
        command=gating.command,
    shell:
        "{params.command}"


rule tables:
    input:
        **plan.inputs(),
        gate=rules.gate.output.summary,
    output:
        tables=plan.table_files(),
        receipt=rendering.receipt,
    log:
        rendering.log,
    conda:
        ENVIRONMENT
    params:
        command=rendering.command,
    shell:
        "{params.command}"


rule report:
    input:
        tables=plan.table_files(["parquet"]),
        gate=rules.gate.output.summary,
    output:
        report=f"{plan.root}/report.md",
        receipt=reporting.receipt,
    log:
        reporting.log,
    conda:
        ENVIRONMENT
    params:
        command=reporting.command,
    shell:
        "{params.command}"


rule manifest:
    input:
        receipts=plan.receipts(but=listing),
    output:
        manifest=f"{plan.root}/manifest.json",
        receipt=listing.receipt,
    log:
        listing.log,
    conda:
        ENVIRONMENT
    params:
        command=listing.command,
    shell:
        "{params.command}"
