/*
title: Faulty keys shown as shots, by the full reader
caption: Train items with a wrong step or a finding that a harness shows by default, and to how many test items.
schema_version: 1
reads: [shots, standings, full_classes]
*/
SELECT harness, split, item, class, shown_to AS test_items
FROM shots
JOIN standings USING (split, item)
JOIN full_classes USING (split, item)
WHERE faulty
ORDER BY harness, item
