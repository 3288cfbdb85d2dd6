/*
title: What a twin of this size can show
caption: >-
  The smallest differences that a test would find four times in five: in a measure, as an AUC and as a shift in
  standard deviations, and between one model's scores near 50% on the two sets, in points. They hold for the items in
  the twin's file, which may be only a part of the set that others scored.
schema_version: 1
reads: [twin_comparisons]
*/
SELECT
    twin, measure, original_items, twin_items, round(detectable_auc, 2) AS detectable_auc,
    round(detectable_shift, 2) AS detectable_shift, round(detectable_gap, 1) AS detectable_gap
FROM twin_comparisons
WHERE original_median IS NOT NULL
ORDER BY twin, measure
