/*
title: Suggested corrections
caption: >-
  What to change for each wrong step and finding, and why. Nothing is suggested unless the key shows which side is
  at fault. Steps are shown without their words, so read the item before applying one.
schema_version: 1
reads: [corrections, full_steps]
shown_rows: 20
*/
SELECT
    split,
    item,
    step,
    corrections.kind,
    if(corrections.kind = 'wrong_step', as_read, printed) AS printed,
    suggested,
    corrected_answer,
    reason
FROM corrections
JOIN full_steps USING (split, item, step)
ORDER BY ALL
