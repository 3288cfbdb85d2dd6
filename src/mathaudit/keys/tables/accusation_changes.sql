/*
title: Items newly accused or cleared
caption: >-
  An item is accused if only the full reader gives it a wrong step or a finding, and cleared if only the
  conservative reader gives it a wrong step.
schema_version: 1
reads: [steps, classes, full_classes, findings, standings]
*/
WITH
    published AS (SELECT DISTINCT split, item, true AS was_faulty FROM steps WHERE verdict = 'WRONG'),
    found AS (SELECT split, item, string_agg(DISTINCT kind, ', ' ORDER BY kind) AS findings FROM findings GROUP BY ALL)

SELECT
    if(faulty, 'accused', 'cleared') AS change,
    split,
    item,
    classes.class AS conservative_class,
    full_classes.class AS full_class,
    found.findings
FROM standings
JOIN classes USING (split, item)
JOIN full_classes USING (split, item)
LEFT JOIN published USING (split, item)
LEFT JOIN found USING (split, item)
WHERE faulty <> coalesce(was_faulty, false)
ORDER BY change, split, item
