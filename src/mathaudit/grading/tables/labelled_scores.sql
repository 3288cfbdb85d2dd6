/*
title: Scores on the original and the revised key
caption: >-
  Our grader's percentage on every item (original), on the items that the labels keep (kept original), and on those
  with the labels' answers (kept revised). The first change comes of dropping items, and only the second of revising
  keys. Replies are joined to labels on their question's text or their item's number.
schema_version: 1
reads: [replies, relabelled]
*/
-- An item's samples share its weight. A decimal's sum, unlike a double's, is the same in any order.
WITH weighed_replies AS (
    SELECT *, (1 / count(*) OVER (PARTITION BY benchmark, model, item))::DECIMAL(18, 12) AS weight
    FROM replies
)

SELECT
    benchmark,
    model,
    joined_on,
    count(*) AS replies,
    round(100 * sum(if(correct, weight, 0)) / sum(weight), 2) AS original,
    count(*) FILTER (label <> 'removed') AS kept,
    round(100 * sum(if(correct AND label <> 'removed', weight, 0)) / sum(weight) FILTER (label <> 'removed'), 2)
        AS kept_original,
    round(100 * sum(if(correct_on_label, weight, 0)) / sum(weight) FILTER (label <> 'removed'), 2) AS kept_revised
FROM relabelled
JOIN weighed_replies USING (benchmark, model, item, sample)
GROUP BY benchmark, model, joined_on
ORDER BY benchmark, model, joined_on
