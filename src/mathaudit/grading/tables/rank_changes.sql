/*
title: Rank changes
caption: >-
  Models whose place under a rule is not their place under our grader. One swap makes two rows. A model is left out of
  both rankings if the rule looks for a form of answer that its replies lack (a mismatch). Ties share a place, and a
  rule that gives every model the same score ranks none.
schema_version: 2
reads: [grades, replies]
*/
-- An item's samples share its weight. A decimal's sum, unlike a double's, is the same in any order.
WITH weighed_replies AS (
    SELECT *, (1 / count(*) OVER (PARTITION BY benchmark, model, item))::DECIMAL(18, 12) AS weight
    FROM replies
),

scores AS (
    SELECT
        benchmark,
        rule,
        model,
        round(100 * sum(if(grades.correct, weight, 0)) / sum(weight), 8) AS theirs,
        round(100 * sum(if(weighed_replies.correct, weight, 0)) / sum(weight), 8) AS ours
    FROM grades
    JOIN weighed_replies USING (benchmark, model, item, sample)
    JOIN ({{ query_of('rule_fit') }}) AS fit USING (benchmark, rule, model)
    WHERE NOT mismatch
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
