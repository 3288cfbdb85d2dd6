"""Hand a frame to Great Expectations, and word what fails."""

import os
from functools import cache
from typing import Any

import pandas as pd

from mathaudit.quality.suite import Suite

_SAMPLE_ROWS = 5


@cache
def _batch_definition() -> Any:
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    import great_expectations as gx  # reads the variable above on import
    from great_expectations.data_context.types.base import ProgressBarsConfig

    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("audit").add_dataframe_asset("frame")
    return asset.add_batch_definition_whole_dataframe("whole")


def failures_of(suite: Suite, frame: pd.DataFrame) -> list[str]:
    """For each expectation that fails, its name, its arguments and sample rows."""
    batch = _batch_definition().get_batch({"dataframe": frame})
    from great_expectations import ExpectationSuite
    from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

    expectations = [ExpectationConfiguration(name, dict(arguments)) for name, arguments in suite.expectations]
    outcome = batch.validate(ExpectationSuite(suite.name, expectations), result_format="COMPLETE")
    failures = []
    for result in outcome.results:
        if not result.success:
            expectation = result.expectation_config
            arguments = ", ".join(
                f"{key}={value}" for key, value in expectation.kwargs.items() if key != "batch_id"
            )
            rows = frame.loc[result.result.get("unexpected_index_list", frame.index)].head(_SAMPLE_ROWS)
            sample = rows.to_string(index=False) if len(rows) else "(no rows)"
            failures.append(f"Suite {suite.name} failed {expectation.type}({arguments}) on:\n{sample}")
    return failures
