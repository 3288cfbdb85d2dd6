/*
title: Where the points went
caption: >-
  From each score that a log records to our grader's, and on to 100, in points. The log refused a right answer
  that it did not extract, or whose form it did not accept, or for a cause that it does not show. It credited
  a reply that we find wrong or unanswered, or one that we could not judge (not confirmed). Unscored is the
  change from adding the replies that have no recorded verdict. Not judged means an unreadable gold or a
  comparison that timed out. Running totals are rounded, so a row adds up as printed.
schema_version: 1
reads: [replies, recorded]
shown_rows: 100
*/
WITH logged AS (
    SELECT
        benchmark,
        model,
        score,
        count(*) AS scored,
        count(*) FILTER (recorded.correct) AS credited,
        credited + count(*) FILTER (step = 'not_extracted') AS taken,
        taken + count(*) FILTER (step = 'not_accepted') AS accepted,
        accepted + count(*) FILTER (step = 'cause_unknown') AS explained,
        explained - count(*) FILTER (step = 'wrongly_credited') AS corrected,
        corrected - count(*) FILTER (step = 'not_confirmed') AS confirmed,
        count(*) FILTER (replies.correct) AS ours
    FROM recorded
    JOIN replies USING (benchmark, model, item, sample)
    GROUP BY benchmark, model, score
),

found AS (
    SELECT
        benchmark,
        model,
        count(*) AS replies,
        count(*) FILTER (correct) AS solved,
        solved + count(*) FILTER (outcome = 'cut_off') AS with_cut,
        with_cut + count(*) FILTER (outcome = 'no_answer' AND empty) AS with_empty,
        with_empty + count(*) FILTER (outcome = 'no_answer' AND NOT empty) AS with_unanswered,
        with_unanswered + count(*) FILTER (outcome = 'wrong') AS with_wrong,
        with_wrong + count(*) FILTER (outcome IN ('unreadable_gold', 'timed_out')) AS with_all
    FROM replies
    GROUP BY benchmark, model
),

totals AS (
    SELECT
        *,
        list_transform(
            [credited, taken, accepted, explained, corrected, confirmed, ours],
            lambda total: round(100 * total / scored, 2)::DECIMAL(9, 2)
        ) AS steps,
        list_transform(
            [solved, with_cut, with_empty, with_unanswered, with_wrong, with_all],
            lambda total: round(100 * total / replies, 2)::DECIMAL(9, 2)
        ) AS losses
    FROM found
    LEFT JOIN logged USING (benchmark, model)
)

SELECT
    benchmark,
    model,
    score,
    replies,
    coalesce(scored, 0) AS scored,
    steps[1]::DOUBLE AS recorded,
    (steps[2] - steps[1])::DOUBLE AS not_extracted,
    (steps[3] - steps[2])::DOUBLE AS not_accepted,
    (steps[4] - steps[3])::DOUBLE AS cause_unknown,
    (steps[5] - steps[4])::DOUBLE AS wrongly_credited,
    (steps[6] - steps[5])::DOUBLE AS not_confirmed,
    (losses[1] - steps[7])::DOUBLE AS unscored,
    losses[1]::DOUBLE AS mathaudit,
    (losses[2] - losses[1])::DOUBLE AS cut_off,
    (losses[3] - losses[2])::DOUBLE AS empty,
    (losses[4] - losses[3])::DOUBLE AS no_answer,
    (losses[5] - losses[4])::DOUBLE AS wrong,
    (losses[6] - losses[5])::DOUBLE AS not_judged
FROM totals
ORDER BY benchmark, model, score
