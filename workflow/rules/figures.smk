# In: published tables. Out: every part's figures, as SVG.

from mathaudit.provenance.code import code_of
from mathaudit.provenance.layout import TABLES
from mathaudit.report.contents import PARTS

if figures := plan.figures():
    plotting = plan.stage(
        "draw_figures",
        "report.drawing:draw_figures",
        after=[done.rendering for done in plan.publications if PARTS[done.part].figures],
        params={"plots": {f.name: {"table": f.table, "function": f.function} for f in figures}},
        # Plots are loaded by name, so no import leads the fingerprint to them.
        identity=[code_of(f"mathaudit.{f.function.partition(':')[0]}") for f in figures],
    )

    rule draw_figures:
        input:
            tables=sorted({f"{plan.root}/{TABLES}/{figure.table}.parquet" for figure in figures}),
        output:
            figures=[report(plan.page(figure.file), category="Figures") for figure in figures],
            receipt=plotting.receipt,
        log:
            plotting.log,
        conda:
            ENVIRONMENT
        resources:
            mem_mb=2000,
            runtime=20,
        params:
            command=plotting.command,
        shell:
            "{params.command}"
