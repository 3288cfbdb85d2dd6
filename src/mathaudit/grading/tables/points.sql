/*
title: Where the points went
caption: >-
  From each score that a log records to our grader's (mathaudit), and on to 100, in points. The log refused a right answer
  that it did not extract, or whose form it did not accept, or for a cause that it does not show. It credited
  a reply that we find wrong or unanswered, or one that we could not judge (not confirmed). Unscored is the
  change from adding the replies that have no recorded verdict. Not judged means an unreadable gold or a
  comparison that timed out. Running totals are rounded, so a row adds up as printed.
schema_version: 1
reads: [replies, recorded]
shown_rows: 100
*/
-- An item's samples share its weight. A decimal's sum, unlike a double's, is the same in any order.
WITH weighed_recorded AS (
    SELECT *, (1 / count(*) OVER (PARTITION BY benchmark, model, score, item))::DECIMAL(18, 12) AS weight
    FROM recorded
),

weighed_replies AS (
    SELECT *, (1 / count(*) OVER (PARTITION BY benchmark, model, item))::DECIMAL(18, 12) AS weight
    FROM replies
),

logged AS (
    SELECT
        benchmark,
        model,
        score,
        count(*) AS scored,
        sum(weight) AS scored_items,
        sum(if(weighed_recorded.correct, weight, 0)) AS credited,
        credited + sum(if(step = 'not_extracted', weight, 0)) AS taken,
        taken + sum(if(step = 'not_accepted', weight, 0)) AS accepted,
        accepted + sum(if(step = 'cause_unknown', weight, 0)) AS explained,
        explained - sum(if(step = 'wrongly_credited', weight, 0)) AS corrected,
        corrected - sum(if(step = 'not_confirmed', weight, 0)) AS confirmed,
        sum(if(replies.correct, weight, 0)) AS ours
    FROM weighed_recorded
    JOIN replies USING (benchmark, model, item, sample)
    GROUP BY benchmark, model, score
),

found AS (
    SELECT
        benchmark,
        model,
        count(*) AS replies,
        sum(weight) AS items,
        sum(if(correct, weight, 0)) AS solved,
        solved + sum(if(outcome = 'cut_off', weight, 0)) AS with_cut,
        with_cut + sum(if(outcome = 'no_answer' AND empty, weight, 0)) AS with_empty,
        with_empty + sum(if(outcome = 'no_answer' AND NOT empty, weight, 0)) AS with_unanswered,
        with_unanswered + sum(if(outcome = 'wrong', weight, 0)) AS with_wrong,
        with_wrong + sum(if(outcome IN ('unreadable_gold', 'timed_out'), weight, 0)) AS with_all
    FROM weighed_replies
    GROUP BY benchmark, model
),

totals AS (
    SELECT
        *,
        list_transform(
            [credited, taken, accepted, explained, corrected, confirmed, ours],
            lambda total: round(100 * total / scored_items, 2)::DECIMAL(9, 2)
        ) AS steps,
        list_transform(
            [solved, with_cut, with_empty, with_unanswered, with_wrong, with_all],
            lambda total: round(100 * total / items, 2)::DECIMAL(9, 2)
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
