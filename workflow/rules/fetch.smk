# In: pins. Out: raw files, exactly as published. Each pin has a rule, so that a new one fetches no other.

for pin in plan.distinct_pins():

    rule:
        name:
            plan.fetch_rule(pin)
        input:
            plan.local_file(pin),
        output:
            raw=f"<results>/raw/{pin.location}",
            receipt=plan.fetch_receipt(pin),
        log:
            f"<logs>/{plan.fetch_rule(pin)}/all.json",
        localrule: True  # A cluster's nodes may have no network.
        conda:
            ENVIRONMENT
        params:
            pin=as_json(pin),
            mirrors=as_json(plan.mirrors),
        shell:
            "mathaudit stage workflow.fetch --pin {params.pin:q} --mirrors {params.mirrors:q}"
            " --raw {output.raw:q} --receipt {output.receipt} --log {log}"
