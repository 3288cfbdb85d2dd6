/*
title: Where the points went on the revised key
caption: >-
  From our grader's score to its score on the revised key, and on to 100, in points. First the items that the
  labels remove are dropped; then the keys of the rest are revised. Running totals are rounded, so a row adds
  up as printed.
schema_version: 1
reads: [replies, relabelled]
shown_rows: 100
*/
WITH found AS (
    SELECT
        benchmark,
        model,
        count(*) AS replies,
        count(*) FILTER (correct) AS solved,
        count(*) FILTER (label <> 'removed') AS kept,
        count(*) FILTER (correct AND label <> 'removed') AS kept_solved,
        count(*) FILTER (correct_on_label) AS still_solved,
        still_solved + count(*) FILTER (NOT correct_on_label AND outcome = 'cut_off') AS with_cut,
        with_cut + count(*) FILTER (NOT correct_on_label AND outcome = 'no_answer' AND empty) AS with_empty,
        with_cut + count(*) FILTER (NOT correct_on_label AND outcome = 'no_answer') AS with_unanswered,
        with_unanswered + count(*) FILTER (NOT correct_on_label AND outcome IN ('correct', 'wrong')) AS with_wrong,
        with_wrong + count(*) FILTER (NOT correct_on_label AND outcome IN ('unreadable_gold', 'timed_out')) AS with_all
    FROM relabelled
    JOIN replies USING (benchmark, model, item, sample)
    GROUP BY benchmark, model
),

totals AS (
    SELECT
        *,
        round(100 * solved / replies, 2)::DECIMAL(9, 2) AS original,
        list_transform(
            [kept_solved, still_solved, with_cut, with_empty, with_unanswered, with_wrong, with_all],
            lambda total: round(100 * total / kept, 2)::DECIMAL(9, 2)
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
