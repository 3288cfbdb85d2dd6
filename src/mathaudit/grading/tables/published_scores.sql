/*
title: Published scores
caption: >-
  A leaderboard's figure, in percent, beside our grader's on the same model's replies. Models are matched
  by name, without their maker's.
schema_version: 1
reads: [replies, published]
*/
WITH scores AS (
    SELECT benchmark, model, count(*) AS replies, 100 * count(*) FILTER (correct) / count(*) AS ours
    FROM replies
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
