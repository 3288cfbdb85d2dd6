# In: every part's tables, the figures, and the items to quote. Out: the report and the manifest.

from mathaudit.workflow.outline import outline_of
from mathaudit.bundle import PACKAGE

QUOTED = {"items", "full_steps", "full_classes", "corrections", "standings", "labels", "pair_texts"}

outline = outline_of(plan)
reporting = plan.stage(
    "report",
    "report.document:write_report",
    after=list(plan.stages),
    params={"title": plan.settings.title or plan.settings.name, "sources": [*plan.sources().values()]},
    identity=[outline],
    context=outline,
    resources=[file for kind in ("html", "css", "js") for file in PACKAGE.glob(f"report/*/*.{kind}")],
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
        **plan.inputs(QUOTED & plan.data.keys()),
        tables=plan.table_files(["parquet"]),
        csv=plan.table_files(["csv"]),
        figures=[f"{plan.root}/{figure.file}" for figure in plan.figures()],
        gates=[publication.summary for publication in plan.publications],
    output:
        report=report(f"{plan.root}/report.md", category="Report"),
        page=report(f"{plan.root}/report.html", category="Report"),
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
        rules.report.output.page,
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
