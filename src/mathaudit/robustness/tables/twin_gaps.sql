/*
title: The original against its twin
caption: >-
  Accuracy in percent on the original items and on their twin, and the fall in points with its 95% interval (low,
  high). p is the chance of such a fall by luck, by the z test of two proportions; `p_holm` allows for the number of
  models tested. Where “measured by” names a source, the figures are that source's own, and not our measurement.
schema_version: 2
reads: [twin_gaps, gap_origins]
*/
SELECT
    comparison, model, original_size, round(original, 1) AS original, twin_size, round(twin, 1) AS twin,
    round(gap, 1) AS gap, round(low, 1) AS low, round(high, 1) AS high, round(z, 2) AS z,
    side, printf('%.2g', p)::DOUBLE AS p, printf('%.2g', p_holm)::DOUBLE AS p_holm, significant,
    measured_by
FROM twin_gaps
JOIN gap_origins USING (comparison)
ORDER BY comparison, model
