/*
title: Few-shot exposure
caption: >-
  Train items that each harness puts in its prompts by default, and how many of them print a wrong step.
  A showing is one train item in the prompt of one test item.
schema_version: 1
reads: [shots, classes]
*/
SELECT
    harness,
    count(*) AS items_shown,
    sum(shown_to)::BIGINT AS showings,
    count(*) FILTER (class = 'PRINTED_STEP_WRONG') AS faulty_items_shown,
    coalesce(sum(shown_to) FILTER (class = 'PRINTED_STEP_WRONG'), 0)::BIGINT AS faulty_showings
FROM shots
JOIN classes USING (split, item)
GROUP BY harness
ORDER BY harness
