"""What the report shows of a plan: the order of its rules, and the sources behind each table."""

from mathaudit.workflow.plan import Plan
from mathaudit.workflow.stage import Stage


def outline_of(plan: Plan) -> dict[str, dict[str, list[str]]]:
    """Call it once every stage before the report is declared."""
    fetches = {plan.fetch(reference): pin.source for reference, pin in plan.pins.items()}
    return {"graph": _graph(plan, fetches), "origins": _origins(plan, fetches)}


def _graph(plan: Plan, fetches: dict[Stage, str]) -> dict[str, list[str]]:
    """The rules that each rule follows. All fetches count as one."""
    names = {stage: "fetch" if stage in fetches else stage.name for stage in plan.stages}
    graph = {name: list(dict.fromkeys(map(names.__getitem__, stage.after))) for stage, name in names.items()}
    return {**graph, "report": list(graph)}


def _origins(plan: Plan, fetches: dict[Stage, str]) -> dict[str, list[str]]:
    sources = {
        name: {fetches[stage] for stage in maker.with_ancestors() if stage in fetches}
        for done in plan.publications
        for name, maker in zip(done.checked, done.gate.after, strict=True)
    }
    return {
        table.name: sorted({source for name in table.reads for source in sources[name]})
        for done in plan.publications
        for table in done.tables
    }
