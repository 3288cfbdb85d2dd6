/*
title: Each model's gap
caption: >-
  The fall in points, largest first, beside what is known of the model. Where only the difference was given,
  no test is possible and `significant` is empty. A family that no table gives is the first word of the name.
schema_version: 1
reads: [model_gaps]
shown_rows: 12
*/
SELECT * REPLACE (round(gap, 2) AS gap, round(loglikelihood, 5) AS loglikelihood)
FROM model_gaps AS unrounded
ORDER BY comparison, against, unrounded.gap DESC, model
