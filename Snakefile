from mathaudit.config.settings import files_of_logs
from mathaudit.workflow import build
from mathaudit.workflow.plan import SHELL_PREFIX, as_json, plan_for

plan = plan_for(config, workflow.configfiles)
ENVIRONMENT = f"{workflow.basedir}/environment.yml"

shell.prefix(SHELL_PREFIX)


report: "workflow/report/workflow.rst"


pathvars:
    results=plan.root,
    logs=plan.logs,


wildcard_constraints:
    split=r"[\w-]+",
    name=r"[\w-]+",
    shard=r"\d+",


include: "workflow/rules/fetch.smk"


for part in plan.parts:

    include: f"workflow/rules/{part}.smk"


include: "workflow/rules/publish.smk"


rule all:
    default_target: True
    input:
        rules.manifest.output,
        rules.manifest.input,


onstart:
    build.begin(plan)


onerror:
    build.exit_as_the_failed_job(plan)
