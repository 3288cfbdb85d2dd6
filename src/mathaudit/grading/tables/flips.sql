/*
title: Every flip
caption: >-
  Each verdict that differs from our grader's, with the answer that each of the two took. A mismatch is a rule that
  looks for a form of answer which a model's replies lack. Those rows come last, and are no grader's errors.
schema_version: 2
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
    replies.extracted AS we_took,
    mismatch
FROM grades
JOIN replies USING (benchmark, model, item, sample)
JOIN ({{ query_of('rule_fit') }}) AS fit USING (benchmark, rule, model)
WHERE cause IS NOT NULL
ORDER BY benchmark, mismatch, rule, cause, model, item, sample
