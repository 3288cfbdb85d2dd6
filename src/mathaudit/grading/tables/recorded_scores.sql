/*
title: Recorded scores, reproduced
caption: >-
  How many replies a log records as right, and how many our copy of its rule accepts (reproduced). Where the log names
  no rule, its verdicts stand beside our grader's.
schema_version: 1
reads: [grades]
*/
SELECT
    benchmark,
    model,
    rule,
    count(*) AS replies,
    count(*) FILTER (recorded) AS recorded,
    count(*) FILTER (correct) AS reproduced,
    count(*) FILTER (correct <> recorded) AS verdicts_changed,
    bool_or(correct <> recorded) AS differs
FROM grades
WHERE recorded IS NOT NULL
GROUP BY benchmark, model, rule
ORDER BY benchmark, model, rule
