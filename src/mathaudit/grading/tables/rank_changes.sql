/*
title: Rank changes
caption: >-
  Models whose place under a rule is not their place under our grader, among those that the rule graded.
  Ties share a place. A rule that gives every model the same score ranks none.
schema_version: 1
reads: [grades, replies]
*/
WITH scores AS (
    SELECT
        benchmark,
        rule,
        model,
        100 * count(*) FILTER (grades.correct) / count(*) AS theirs,
        100 * count(*) FILTER (replies.correct) / count(*) AS ours
    FROM grades
    JOIN replies USING (benchmark, model, item, sample)
    GROUP BY benchmark, rule, model
)

SELECT
    benchmark,
    rule,
    model,
    round(theirs, 2) AS percent_by_rule,
    round(ours, 2) AS percent_by_mathaudit,
    rank() OVER (board ORDER BY theirs DESC) AS rank_by_rule,
    rank() OVER (board ORDER BY ours DESC) AS rank_by_mathaudit
FROM scores
WINDOW board AS (PARTITION BY benchmark, rule)
QUALIFY rank_by_rule <> rank_by_mathaudit AND min(theirs) OVER board < max(theirs) OVER board
ORDER BY benchmark, rule, rank_by_mathaudit, model
