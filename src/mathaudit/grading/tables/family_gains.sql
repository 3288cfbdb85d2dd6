/*
title: Gains by model family
caption: >-
  The points that replies gain when our grader replaces a rule. A family that the config does not name is
  the first word of the model's name.
schema_version: 1
reads: [grades, replies]
*/
SELECT
    benchmark,
    family,
    rule,
    count(*) AS replies,
    count(*) FILTER (grades.correct) AS correct_by_rule,
    count(*) FILTER (replies.correct) AS correct_by_mathaudit,
    round(100 * (correct_by_mathaudit - correct_by_rule) / count(*), 2) AS gain
FROM grades
JOIN replies USING (benchmark, model, item, sample)
WHERE rule <> 'mathaudit'
GROUP BY benchmark, family, rule
ORDER BY benchmark, family, rule
