/*
title: The models behind the correlation
caption: >-
  Each model's log-likelihood of the test text, highest first, and its fall in points.
schema_version: 1
reads: [gap_correlations, model_gaps]
shown_rows: 5
*/
SELECT comparison, against, model, round(loglikelihood, 5) AS loglikelihood, round(gap, 2) AS gap
FROM model_gaps AS unrounded
SEMI JOIN gap_correlations USING (comparison, against)
WHERE loglikelihood IS NOT NULL
ORDER BY comparison, against, unrounded.loglikelihood DESC, model
