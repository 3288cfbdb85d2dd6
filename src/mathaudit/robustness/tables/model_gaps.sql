/*
title: Each model's gap
caption: >-
  Each model's fall in points from the original items to new ones, largest first, beside what is known of the model.
  Where “measured by” names a source, the figures are that source's own, and not our measurement. Where only the
  difference was given, no test is possible and `significant` is empty. A family that no table gives is the first word
  of the name.
schema_version: 2
reads: [model_gaps, gap_origins]
shown_rows: 12
*/
SELECT * REPLACE (round(gap, 2) AS gap, round(loglikelihood, 5) AS loglikelihood)
FROM model_gaps AS unrounded
JOIN gap_origins USING (comparison)
ORDER BY comparison, against, unrounded.gap DESC, model
