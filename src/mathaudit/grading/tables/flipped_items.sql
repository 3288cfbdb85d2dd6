/*
title: The items that flip
caption: >-
  Every flip, by its item's number, fifty to a row. Where an item has several replies (samples), the number of a later
  one follows a colon. A mismatch is a rule that looks for a form of answer which a model's replies lack. Those rows
  come last, and are no grader's errors.
schema_version: 2
reads: [grades, replies]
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
    string_agg(concat_ws(':', item, nullif(sample, 0)), ' ' ORDER BY item, sample) AS items,
    mismatch
FROM numbered
JOIN ({{ query_of('rule_fit') }}) AS fit USING (benchmark, rule, model)
GROUP BY benchmark, mismatch, rule, cause, correct, model, line
ORDER BY benchmark, mismatch, rule, cause, correct, model, line
