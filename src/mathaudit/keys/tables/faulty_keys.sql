/*
title: Faulty keys
caption: >-
  Each key with a wrong step or a finding, and what becomes of its answer once its faults are corrected: it stands,
  it changes, or that is unknown, since the key does not show what was meant. An answer that stands may still be
  wrong for another cause.
schema_version: 1
reads: [standings, full_steps, full_classes, findings, item_remarks]
*/
WITH faults AS (
    SELECT split, item, 'wrong_step' AS kind FROM full_steps WHERE verdict = 'WRONG'
    UNION SELECT split, item, kind FROM findings
    UNION SELECT split, item, kind FROM item_remarks WHERE is_fault
)

SELECT split, item, array_to_string(list_sort(list(kind)), ', ') AS faults, answer, effect AS answer_if_corrected
FROM faults
JOIN standings USING (split, item)
JOIN full_classes USING (split, item)
GROUP BY split, item, answer, effect
ORDER BY split, item
