# In: a part's Parquet data. Out: the expectations that it met, then its tables. Each part is a target.

for publication in plan.publications:

    rule:
        name:
            publication.gate.name
        input:
            **plan.inputs(publication.checked),
        output:
            summary=report(publication.summary, category="Provenance"),
            receipt=publication.gate.receipt,
        log:
            publication.gate.log,
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=3000,
            runtime=240,
        params:
            command=publication.gate.command,
        shell:
            "{params.command}"

    rule:
        name:
            publication.rendering.name
        input:
            **plan.inputs(publication.reads),
            gates=[gate.summary for gate in plan.publications if gate.gate in publication.rendering.after],
        output:
            tables=publication.files("parquet"),
            markdown=publication.files("md"),
            csv=[report(file, category="Tables") for file in publication.files("csv")],
            receipt=publication.rendering.receipt,
        log:
            publication.rendering.log,
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=3000,
            runtime=240,
        params:
            command=publication.rendering.command,
        shell:
            "{params.command}"

    rule:
        name:
            publication.part
        input:
            plan.receipts(until=publication.rendering),
            publication.files("csv", "md", "parquet"),
