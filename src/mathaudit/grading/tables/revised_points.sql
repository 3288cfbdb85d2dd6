/*
title: Where the points went on the revised key
caption: >-
  From our grader's score (mathaudit) to its score on the revised key, and on to 100, in points. First the items that
  the labels remove are dropped; then the keys of the rest are revised. Only that second step is a gain from better
  answers in the key. The last five columns are the points still lost. Running totals are rounded, so a row adds up as
  printed.
schema_version: 1
reads: [replies, relabelled]
shown_rows: 100
*/
-- An item's samples share its weight. A decimal's sum, unlike a double's, is the same in any order.
WITH weighed_replies AS (
    SELECT *, (1 / count(*) OVER (PARTITION BY benchmark, model, item))::DECIMAL(18, 12) AS weight
    FROM replies
),

found AS (
    SELECT
        benchmark,
        model,
        count(*) AS replies,
        sum(if(correct, weight, 0)) AS solved,
        count(*) FILTER (label <> 'removed') AS kept,
        sum(weight) AS items,
        sum(if(label <> 'removed', weight, 0)) AS kept_items,
        sum(if(correct AND label <> 'removed', weight, 0)) AS kept_solved,
        sum(if(correct_on_label, weight, 0)) AS still_solved,
        still_solved + sum(if(NOT correct_on_label AND outcome = 'cut_off', weight, 0)) AS with_cut,
        with_cut + sum(if(NOT correct_on_label AND outcome = 'no_answer' AND empty, weight, 0)) AS with_empty,
        with_cut + sum(if(NOT correct_on_label AND outcome = 'no_answer', weight, 0)) AS with_unanswered,
        with_unanswered + sum(if(NOT correct_on_label AND outcome IN ('correct', 'wrong'), weight, 0)) AS with_wrong,
        with_wrong + sum(if(NOT correct_on_label AND outcome IN ('unreadable_gold', 'timed_out'), weight, 0)) AS with_all
    FROM relabelled
    JOIN weighed_replies USING (benchmark, model, item, sample)
    GROUP BY benchmark, model
),

totals AS (
    SELECT
        *,
        round(100 * solved / items, 2)::DECIMAL(9, 2) AS original,
        list_transform(
            [kept_solved, still_solved, with_cut, with_empty, with_unanswered, with_wrong, with_all],
            lambda total: round(100 * total / kept_items, 2)::DECIMAL(9, 2)
        ) AS steps
    FROM found
    WHERE kept > 0
)

SELECT
    benchmark,
    model,
    replies,
    kept,
    original::DOUBLE AS mathaudit,
    (steps[1] - original)::DOUBLE AS items_dropped,
    (steps[2] - steps[1])::DOUBLE AS key_revised,
    steps[2]::DOUBLE AS revised,
    (steps[3] - steps[2])::DOUBLE AS cut_off,
    (steps[4] - steps[3])::DOUBLE AS empty,
    (steps[5] - steps[4])::DOUBLE AS no_answer,
    (steps[6] - steps[5])::DOUBLE AS wrong,
    (steps[7] - steps[6])::DOUBLE AS not_judged
FROM totals
ORDER BY benchmark, model
