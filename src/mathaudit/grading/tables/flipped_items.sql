/*
title: The items that flip
caption: >-
  Every flip, by its item's number, fifty to a row. A sample after an item's first follows a colon.
schema_version: 1
reads: [grades]
shown_rows: 5
*/
WITH numbered AS (
    SELECT
        *,
        (row_number() OVER (PARTITION BY benchmark, rule, cause, correct, model ORDER BY item, sample) - 1)
        // 50 AS line
    FROM grades
    WHERE cause IS NOT NULL
)

SELECT
    benchmark,
    rule,
    cause,
    correct AS rule_accepts,
    model,
    string_agg(concat_ws(':', item, nullif(sample, 0)), ' ' ORDER BY item, sample) AS items
FROM numbered
GROUP BY benchmark, rule, cause, correct, model, line
ORDER BY benchmark, rule, cause, correct, model, line
