/*
title: Accuracy by added steps
caption: >-
  Accuracy in percent on the items that have every number of added steps, where 0 is the original, and the
  fall from it in points with its 95% interval. Longer problems are meant to be harder, so this fall says
  nothing of memory.
schema_version: 1
reads: [added_steps]
*/
SELECT
    * REPLACE (round(accuracy, 1) AS accuracy, round(gap, 1) AS gap, round(low, 1) AS low, round(high, 1) AS high)
FROM added_steps
ORDER BY comparison, model, kind, added_steps
