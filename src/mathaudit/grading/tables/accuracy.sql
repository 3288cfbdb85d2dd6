/*
title: Accuracy by model and rule
caption: >-
  The percentage of replies accepted, with Wilson's 95% interval. Samples of one item are not independent,
  so the interval counts items.
schema_version: 1
reads: [grades]
shown_rows: 100
*/
WITH counts AS (
    SELECT
        benchmark,
        model,
        rule,
        count(DISTINCT item) AS items,
        count(*) AS replies,
        count(*) FILTER (correct) AS accepted
    FROM grades
    GROUP BY benchmark, model, rule
),

wilson AS (
    SELECT
        *,
        accepted / replies AS p,
        pow(1.959963984540054, 2) / items AS weight,
        (p + weight / 2) / (1 + weight) AS centre,
        sqrt(weight * p * (1 - p) + weight * weight / 4) / (1 + weight) AS margin
    FROM counts
)

SELECT
    benchmark,
    model,
    rule,
    items,
    replies,
    accepted AS correct,
    round(100 * accepted / replies, 2) AS percent,
    round(100 * abs(centre - margin), 2) AS low,  -- abs, since 0 can come out as -0
    round(100 * (centre + margin), 2) AS high
FROM wilson
ORDER BY benchmark, model, rule <> 'mathaudit', rule
