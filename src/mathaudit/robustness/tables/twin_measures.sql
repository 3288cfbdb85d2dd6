/*
title: Each twin against the original
caption: >-
  AUC is the chance that a twin's problem ranks above an original one, 0.5 if the sets are alike, with DeLong's 95%
  interval. p is the chance of such a difference by luck (Mann-Whitney's test for a measure, shuffling for a
  classifier), and the adjusted p allows for the number of tests, by Holm's method. Sets are matched only if the whole
  interval is near 0.5. Steps are compared only where both sets have worked solutions. These compare the problems'
  text, and are no models' scores.
schema_version: 1
reads: [twin_comparisons]
*/
SELECT
    twin, measure, original_items, twin_items,
    round(original_median, 2) AS original_median, round(twin_median, 2) AS twin_median,
    round(auc, 2) AS auc, round(auc_low, 2) AS auc_low, round(auc_high, 2) AS auc_high,
    printf('%.2g', p_value)::DOUBLE AS p_value, printf('%.2g', p_adjusted)::DOUBLE AS p_adjusted, verdict
FROM twin_comparisons
ORDER BY twin, measure LIKE 'classifier%', measure
