/*
title: Labels beside the full reader's classes
caption: >-
  The labels say whether a question is clear and its answer fits it; the classes say whether the printed
  arithmetic holds. The labels are reported as published. A faulty item has a wrong step or a finding.
schema_version: 1
reads: [full_classes, standings, labels]
*/
SELECT
    label,
    count(*) AS items,
    count(*) FILTER (class = 'REPRODUCED') AS reproduced,
    count(*) FILTER (class = 'ANSWER_IN_PROSE') AS answer_in_prose,
    count(*) FILTER (class = 'ANSWER_UNDERIVED') AS answer_underived,
    count(*) FILTER (class = 'NO_STEPS') AS no_steps,
    count(*) FILTER (class = 'ROUNDED_STEP') AS rounded_step,
    count(*) FILTER (class = 'PRINTED_STEP_WRONG') AS printed_step_wrong,
    count(*) FILTER (class = 'REFUSED') AS refused,
    count(*) FILTER (faulty) AS faulty
FROM labels
JOIN full_classes USING (split, item)
JOIN standings USING (split, item)
GROUP BY label
ORDER BY list_position(['consensus', 'verified', 'revised', 'removed'], label)
