# The rules of each key that the config's `robustness` section has.

robustness = plan.settings.robustness


if robustness.gap:

    include: "gap.smk"


if robustness.twin:

    include: "twin.smk"


if robustness.cutoff:

    include: "cutoff.smk"
