/*
title: Gains by subject
caption: >-
  The points that replies gain when our grader replaces a rule. Replies whose log names no subject are left
  out.
schema_version: 1
reads: [grades, replies]
*/
SELECT
    benchmark,
    subject,
    rule,
    count(*) AS replies,
    count(*) FILTER (grades.correct) AS correct_by_rule,
    count(*) FILTER (replies.correct) AS correct_by_mathaudit,
    round(100 * (correct_by_mathaudit - correct_by_rule) / count(*), 2) AS gain
FROM grades
JOIN replies USING (benchmark, model, item, sample)
WHERE rule <> 'mathaudit' AND subject IS NOT NULL
GROUP BY benchmark, subject, rule
ORDER BY benchmark, subject, rule
