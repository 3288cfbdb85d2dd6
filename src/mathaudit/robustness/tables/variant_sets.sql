/*
title: Accuracy on each set of variants
caption: >-
  A set holds one variant of each item. Beside it is the accuracy on the originals of the same items, in
  percent.
schema_version: 1
reads: [variant_sets]
shown_rows: 5
*/
SELECT comparison, model, kind, instance, items, round(original, 1) AS original, round(accuracy, 1) AS accuracy
FROM variant_sets
ORDER BY comparison, model, kind, instance
