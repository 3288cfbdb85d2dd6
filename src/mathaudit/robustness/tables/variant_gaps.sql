/*
title: Originals against their variants
caption: >-
  Accuracy in percent on the items that have both, and the fall in points with its 95% interval (low, high). p is the
  chance of such a fall by luck, by a test paired over items; `p_holm` allows for the number of rows tested. A set
  holds one variant of each item, and `set_sd` is the standard deviation of the sets' accuracies. Unmatched variants
  differ from their originals in difficulty.
schema_version: 2
reads: [variant_gaps]
*/
SELECT
    comparison, model, kind, items,
    round(original, 1) AS original, round(variants, 1) AS variants,
    round(gap, 1) AS gap, round(low, 1) AS low, round(high, 1) AS high,
    sets, round(set_sd, 1) AS set_sd, round(worst_set, 1) AS worst_set, round(best_set, 1) AS best_set,
    side, printf('%.2g', p)::DOUBLE AS p, printf('%.2g', p_holm)::DOUBLE AS p_holm, significant,
    variants_used, unmatched_left_out
FROM variant_gaps
ORDER BY comparison, model, kind
