/*
title: Published scores
caption: >-
  A leaderboard's own figure, in percent, beside our grader's on the same model's replies. The gain is ours less
  theirs, in points. Models are matched by name, without their maker's.
schema_version: 1
reads: [replies, published]
*/
-- An item's samples share its weight. A decimal's sum, unlike a double's, is the same in any order.
WITH weighed_replies AS (
    SELECT *, (1 / count(*) OVER (PARTITION BY benchmark, model, item))::DECIMAL(18, 12) AS weight
    FROM replies
),

scores AS (
    SELECT benchmark, model, count(*) AS replies, 100 * sum(if(correct, weight, 0)) / sum(weight) AS ours
    FROM weighed_replies
    GROUP BY benchmark, model
)

SELECT
    scores.benchmark,
    scores.model,
    replies,
    published.percent AS published,
    round(ours, 2) AS mathaudit,
    round(round(ours, 2) - published.percent, 2) AS gain
FROM scores
JOIN published
    ON scores.benchmark = published.benchmark
    AND lower(split_part(scores.model, '/', -1)) = lower(split_part(published.model, '/', -1))
ORDER BY ALL
