# In: every part's tables. Out: the report and the manifest.

reporting = plan.stage(
    "report",
    "report.document:write_report",
    after=[publication.rendering for publication in plan.publications],
    params={"title": plan.settings.title or plan.settings.name, "sources": [*plan.sources().values()]},
)
listing = plan.stage(
    "manifest",
    "provenance.manifest:write_manifest",
    after=[reporting],
    identity=[plan.portable_config()],
    context={"config": plan.portable_config(), "sources": plan.sources(), "invocation": plan.invocation()},
)


rule report:
    input:
        tables=plan.table_files(["parquet"]),
        gates=[publication.summary for publication in plan.publications],
    output:
        report=report(f"{plan.root}/report.md", category="Report"),
        findings=f"{plan.root}/findings.json",
        receipt=reporting.receipt,
    log:
        reporting.log,
    localrule: True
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
        rules.report.output.findings,
        receipts=plan.receipts(but=listing),
    output:
        manifest=report(f"{plan.root}/manifest.json", category="Provenance"),
        receipt=listing.receipt,
    log:
        listing.log,
    localrule: True
    conda:
        ENVIRONMENT
    params:
        command=listing.command,
    shell:
        "{params.command}"
