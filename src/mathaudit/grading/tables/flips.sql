/*
title: Every flip
caption: >-
  Each verdict that differs from our grader's, with the answer that each of the two took.
schema_version: 1
reads: [grades, replies]
shown_rows: 40
*/
SELECT
    benchmark,
    rule,
    cause,
    model,
    item,
    sample,
    grades.correct AS rule_accepts,
    gold,
    grades.extracted AS rule_took,
    replies.extracted AS we_took
FROM grades
JOIN replies USING (benchmark, model, item, sample)
WHERE cause IS NOT NULL
ORDER BY benchmark, rule, cause, model, item, sample
