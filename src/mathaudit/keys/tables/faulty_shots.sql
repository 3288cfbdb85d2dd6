/*
title: Faulty keys shown as shots
caption: Train items with a wrong step that a harness shows by default, and to how many test items.
schema_version: 1
reads: [shots, steps]
*/
SELECT harness, split, item, arg_min(text, step) AS printed_step, shown_to AS test_items
FROM shots
JOIN steps USING (split, item)
WHERE verdict = 'WRONG'
GROUP BY harness, split, item, shown_to
ORDER BY harness, item
