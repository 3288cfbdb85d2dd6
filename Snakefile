from mathaudit.workflow import console, outcome
from mathaudit.workflow.plan import plan_for

plan = plan_for(config, workflow.overwrite_configfiles, workflow.workdir_init)
ENVIRONMENT = f"{workflow.basedir}/environment.yml"
console.keep_brief(workflow, plan.logs, lambda: outcome.announce_up_to_date(plan, workflow))


report: "workflow/report/workflow.rst"


wildcard_constraints:
    split=r"[\w-]+",
    shard=r"\d+",


include: "workflow/rules/fetch.smk"


if plan.settings.keys:

    include: "workflow/rules/keys.smk"
    include: "workflow/rules/full_reader.smk"
    include: "workflow/rules/harnesses.smk"

    plan.publish("keys", "keys.expectations:gate_keys", pins=plan.pinned_rows())


if plan.settings.grading:

    include: "workflow/rules/grading.smk"

    plan.publish("grading", "grading.expectations:gate_grading")


if plan.settings.leakage:

    include: "workflow/rules/leakage.smk"

    plan.publish("leakage", "leakage.expectations:gate_leakage")


if plan.settings.robustness:

    include: "workflow/rules/robustness.smk"

    plan.publish("robustness", "robustness.expectations:gate_robustness")


include: "workflow/rules/tables.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/publish.smk"


rule all:
    default_target: True
    input:
        plan.receipts(),
        plan.files(),
        plan.table_files(),
        rules.report.output,
        rules.manifest.output,


onstart:
    outcome.begin(plan, workflow)


onsuccess:
    outcome.announce_success(plan, workflow)


onerror:
    outcome.exit_as_the_failed_job(plan)
