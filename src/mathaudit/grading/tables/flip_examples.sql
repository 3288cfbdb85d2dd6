/*
title: Examples of flips
caption: >-
  The first three flips of each rule, cause and direction, with the first 32 characters of each answer.
  Those of a mismatch, which are no grader's errors, come last.
schema_version: 2
reads: [grades, replies]
shown_rows: 40
*/
SELECT
    benchmark,
    rule,
    cause,
    grades.correct AS rule_accepts,
    model,
    item,
    sample,
    if(length(gold) > 32, gold[:32] || '…', gold) AS gold,
    if(length(grades.extracted) > 32, grades.extracted[:32] || '…', grades.extracted) AS rule_took,
    if(length(replies.extracted) > 32, replies.extracted[:32] || '…', replies.extracted) AS we_took,
    mismatch
FROM grades
JOIN replies USING (benchmark, model, item, sample)
JOIN ({{ query_of('rule_fit') }}) AS fit USING (benchmark, rule, model)
WHERE cause IS NOT NULL
QUALIFY row_number() OVER (PARTITION BY benchmark, mismatch, rule, cause, rule_accepts ORDER BY item, model, sample) <= 3
ORDER BY benchmark, mismatch, rule, cause, rule_accepts, item, model, sample
