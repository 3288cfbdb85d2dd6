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
    identity=[plan.portable_config()],
    context={"config": plan.portable_config(), "sources": plan.sources(), "invocation": plan.invocation()},
)


rule gate:
    input:
        **plan.inputs(),
    output:
        summary=report(f"{plan.root}/expectations.json", category="Provenance"),
        receipt=gating.receipt,
    log:
        gating.log,
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=3000,
        runtime=240,
    params:
        command=gating.command,
    shell:
        "{params.command}"


rule tables:
    input:
        **plan.inputs(),
        gate=rules.gate.output.summary,
    output:
        tables=plan.table_files(["parquet"]),
        markdown=plan.table_files(["md"]),
        csv=[report(file, category="Tables") for file in plan.table_files(["csv"])],
        receipt=rendering.receipt,
    log:
        rendering.log,
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=3000,
        runtime=240,
    params:
        command=rendering.command,
    shell:
        "{params.command}"


rule report:
    input:
        tables=plan.table_files(["parquet"]),
        gate=rules.gate.output.summary,
    output:
        report=report(f"{plan.root}/report.md", category="Report"),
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
        plan.files(),
        plan.table_files(),
        rules.report.output.report,
        receipts=plan.receipts(but=listing),
    output:
        manifest=report(f"{plan.root}/manifest.json", category="Provenance"),
        receipt=listing.receipt,
    log:
        listing.log,
    conda:
        ENVIRONMENT
    params:
        command=listing.command,
    shell:
        "{params.command}"
