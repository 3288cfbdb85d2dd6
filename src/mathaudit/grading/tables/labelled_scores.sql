/*
title: Scores on the original and the revised key
caption: >-
  Our grader's percentage on every item, on the items that the labels keep, and on those with the labels'
  own key.
schema_version: 1
reads: [replies, relabelled]
*/
SELECT
    benchmark,
    model,
    joined_on,
    count(*) AS replies,
    round(100 * count(*) FILTER (correct) / count(*), 2) AS original,
    count(*) FILTER (label <> 'removed') AS kept,
    round(100 * count(*) FILTER (correct AND label <> 'removed') / kept, 2) AS kept_original,
    round(100 * count(*) FILTER (correct_on_label) / kept, 2) AS kept_revised
FROM relabelled
JOIN replies USING (benchmark, model, item, sample)
GROUP BY benchmark, model, joined_on
ORDER BY benchmark, model, joined_on
