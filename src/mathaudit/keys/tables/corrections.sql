/*
title: Suggested corrections
caption: >-
  What to change for each wrong step and finding, and why. Nothing is suggested unless the key shows which side is
  at fault. Steps are shown without their words, so read the item before applying one. The corrected answer
  follows from that one change, and the last column from all of the key's.
schema_version: 2
reads: [corrections, full_steps, standings]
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
    reason,
    effect AS answer_if_corrected
FROM corrections
JOIN full_steps USING (split, item, step)
JOIN standings USING (split, item)
ORDER BY ALL
