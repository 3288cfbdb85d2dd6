/*
title: The original against its twin
caption: >-
  Accuracy in percent, and the fall in points with its 95% interval, which inverts the pooled z test of two
  proportions; Holm's method corrects p for the models of its comparison.
schema_version: 1
reads: [twin_gaps]
*/
SELECT
    comparison, model, original_size, round(original, 1) AS original, twin_size, round(twin, 1) AS twin,
    round(gap, 1) AS gap, round(low, 1) AS low, round(high, 1) AS high, round(z, 2) AS z,
    side, printf('%.2g', p)::DOUBLE AS p, printf('%.2g', p_holm)::DOUBLE AS p_holm, significant
FROM twin_gaps
ORDER BY comparison, model
