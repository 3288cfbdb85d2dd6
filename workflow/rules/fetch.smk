# In: pins. Out: raw files, exactly as published.

fetches = {reference: plan.fetch(reference) for reference in plan.pins}

for reference, fetch in fetches.items():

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
        conda:
            ENVIRONMENT
        params:
            command=fetch.command,
        shell:
            "{params.command}"
