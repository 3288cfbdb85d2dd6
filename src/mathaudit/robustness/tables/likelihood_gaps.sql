/*
title: The models behind the correlation
caption: >-
  Each model's log-likelihood of the test text, highest first, and its fall in points. Where “measured by” names a
  source, the figures are that source's own, and not our measurement.
schema_version: 2
reads: [gap_correlations, model_gaps, gap_origins]
shown_rows: 5
*/
SELECT comparison, against, model, round(loglikelihood, 5) AS loglikelihood, round(gap, 2) AS gap, measured_by
FROM model_gaps AS unrounded
JOIN gap_origins USING (comparison)
SEMI JOIN gap_correlations USING (comparison, against)
WHERE loglikelihood IS NOT NULL
ORDER BY comparison, against, unrounded.loglikelihood DESC, model
