-- What the stage said of each item, beside what its steps and findings say.
WITH
    accused AS (
        SELECT split, item, true AS has_fault FROM full_steps WHERE verdict = 'WRONG'
        UNION SELECT split, item, true FROM findings
        UNION SELECT split, item, true FROM item_remarks WHERE is_fault
    ),
    refused AS (SELECT DISTINCT split, item, true AS has_refusal FROM full_steps WHERE verdict = 'REFUSED')

SELECT
    split,
    faulty,
    coalesce(has_fault, false) AS has_fault,
    coalesce(
        NOT safe OR (
            has_fault IS NULL AND has_refusal IS NULL AND class IN ('REPRODUCED', 'ANSWER_IN_PROSE', 'ROUNDED_STEP')
        ),
        false
    ) AS safe_only_if_sound,
    count(*) AS items,
    min(item) AS first_item
FROM full_classes
LEFT JOIN standings USING (split, item)
LEFT JOIN accused USING (split, item)
LEFT JOIN refused USING (split, item)
GROUP BY ALL
ORDER BY ALL
