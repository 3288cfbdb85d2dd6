# In: pins. Out: raw files, exactly as published.

fetches = {reference: plan.fetch(reference) for reference in plan.pins}

for reference, fetch in {f.name: (reference, f) for reference, f in fetches.items()}.values():

    rule:
        name:
            fetch.name
        input:
            plan.local_file(reference),
        output:
            destination=plan.raw(reference),
            receipt=fetch.receipt,
        log:
            fetch.log,
        localrule: True  # A cluster's nodes may have no network.
        conda:
            ENVIRONMENT
        params:
            command=fetch.command,
        shell:
            "{params.command}"
