/*
title: Whether each rule fits the replies
caption: >-
  Of the replies in which our grader finds an answer, those in which a rule finds none. If that is more than
  half, the rule expects another form than the replies have. That is a mismatch, and its flips (verdicts that
  differ from ours) are not counted as a grader's errors.
schema_version: 1
reads: [grades, replies]
shown_rows: 100
*/
SELECT
    benchmark,
    rule,
    model,
    count(*) AS replies,
    count(*) FILTER (replies.outcome IN ('correct', 'wrong')) AS answered,
    count(*) FILTER (replies.outcome IN ('correct', 'wrong') AND grades.outcome = 'no_answer') AS rule_finds_none,
    2 * rule_finds_none > answered AS mismatch,
    count(cause) AS flips
FROM grades
JOIN replies USING (benchmark, model, item, sample)
WHERE rule <> 'mathaudit'
GROUP BY benchmark, rule, model
ORDER BY benchmark, rule, model
