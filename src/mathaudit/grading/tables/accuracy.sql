/*
title: Accuracy by model and rule
caption: >-
  The percentage of replies accepted, with Wilson's 95% interval. Samples of one item are not independent,
  so each item weighs the same, and the interval counts items. The difference is the rule's percentage less our
  grader's on the same replies, in points. A flip is a verdict that differs from our grader's. A mismatch is a rule
  that looks for a form of answer which the model's replies lack: its low score is no grader's error.
schema_version: 3
reads: [grades, replies]
shown_rows: 100
*/
-- An item's samples share its weight. A decimal's sum, unlike a double's, is the same in any order.
WITH weighed_grades AS (
    SELECT *, (1 / count(*) OVER (PARTITION BY benchmark, model, rule, item))::DECIMAL(18, 12) AS weight
    FROM grades
),

counts AS (
    SELECT
        benchmark,
        model,
        rule,
        count(DISTINCT item) AS items,
        count(*) AS replies,
        count(*) FILTER (correct) AS accepted,
        sum(if(correct, weight, 0)) AS solved,
        sum(if(correct = (cause IS NULL), weight, 0)) AS solved_by_us,
        count(cause) AS flips,
        sum(weight) AS whole
    FROM weighed_grades
    GROUP BY benchmark, model, rule
),

wilson AS (
    SELECT
        *,
        solved / whole AS p,
        pow(1.959963984540054, 2) / items AS pull,
        (p + pull / 2) / (1 + pull) AS centre,
        sqrt(pull * p * (1 - p) + pull * pull / 4) / (1 + pull) AS margin
    FROM counts
)

SELECT
    benchmark,
    model,
    rule,
    items,
    replies,
    accepted AS correct,
    round(100 * solved / whole, 2) AS percent,
    round(100 * abs(centre - margin), 2) AS low,  -- abs, since 0 can come out as -0
    round(100 * (centre + margin), 2) AS high,
    (percent::DECIMAL(5, 2) - round(100 * solved_by_us / whole, 2)::DECIMAL(5, 2))::DOUBLE AS difference,
    flips,
    coalesce(mismatch, false) AS mismatch
FROM wilson
LEFT JOIN (SELECT benchmark, rule, model, mismatch FROM ({{ query_of('rule_fit') }})) USING (benchmark, rule, model)
ORDER BY benchmark, model, rule <> 'mathaudit', rule
