/*
title: Choosing among samples
caption: >-
  Where an item has several replies (samples), the percentage of items solved by the first, by the commonest answer,
  by the one that the log's own scoring model (verifier) likes best, by the one with the fewest wrong steps, and by
  any. Votes and steps count only for a sample with an answer. Ties go to the earliest.
schema_version: 1
reads: [replies]
*/
WITH votes AS (
    SELECT *, count(vote) OVER (PARTITION BY benchmark, model, item, vote) AS votes
    FROM replies
),

choices AS (
    SELECT
        benchmark,
        model,
        count(*) AS samples,
        count(verifier_score) AS scored,
        first(correct ORDER BY sample) AS by_order,
        first(correct ORDER BY votes DESC, sample) AS by_vote,
        first(correct ORDER BY verifier_score DESC NULLS LAST, sample) AS by_score,
        first(correct ORDER BY vote IS NULL, wrong_steps, sample) AS by_steps,
        bool_or(correct) AS by_any
    FROM votes
    GROUP BY benchmark, model, item
)

SELECT
    benchmark,
    model,
    count(*) AS items,
    max(samples) AS most_samples,
    round(100 * count(*) FILTER (by_order) / count(*), 2) AS first_sample,
    round(100 * count(*) FILTER (by_vote) / count(*), 2) AS majority_vote,
    CASE WHEN max(scored) > 0 THEN round(100 * count(*) FILTER (by_score) / count(*), 2) END AS verifier,
    round(100 * count(*) FILTER (by_steps) / count(*), 2) AS step_check,
    round(100 * count(*) FILTER (by_any) / count(*), 2) AS any_sample
FROM choices
GROUP BY benchmark, model
HAVING max(samples) > 1
ORDER BY benchmark, model
