/*
title: Gains by model family
caption: >-
  The points that replies gain when our grader replaces a rule. A family that the config does not name is the first
  word of the model's name. A mismatch is a rule that looks for a form of answer which a model's replies lack. Those
  rows come last, and are no grader's errors.
schema_version: 2
reads: [grades, replies]
*/
SELECT
    benchmark,
    family,
    rule,
    count(*) AS replies,
    count(*) FILTER (grades.correct) AS correct_by_rule,
    count(*) FILTER (replies.correct) AS correct_by_mathaudit,
    -- Between the rounded percentages, as the other tables take it.
    round(round(100 * correct_by_mathaudit / count(*), 2) - round(100 * correct_by_rule / count(*), 2), 2) AS gain,
    mismatch
FROM grades
JOIN replies USING (benchmark, model, item, sample)
JOIN ({{ query_of('rule_fit') }}) AS fit USING (benchmark, rule, model)
GROUP BY benchmark, family, rule, mismatch
ORDER BY benchmark, mismatch, family, rule
