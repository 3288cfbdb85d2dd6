/*
title: Suspects by kind
caption: >-
  A `wrong_key` has able, unrelated models agreeing on one other answer. On an `ambiguous` item they split. An
  `answer_form` is the key in another unit or rounding. On a `doubtful` item the evidence is too weak for any of these: it may only be hard.
  Votes count related models as fewer than they are.
schema_version: 1
reads: [suspects, voters]
*/
WITH panels AS (
    SELECT benchmark, items, warning, count(*) AS models, sum(votes::DECIMAL(9, 2))::DOUBLE AS votes
    FROM voters
    GROUP BY ALL
)

SELECT
    benchmark,
    items,
    models,
    votes,
    count(*) FILTER (kind = 'wrong_key') AS wrong_key,
    count(*) FILTER (kind = 'ambiguous') AS ambiguous,
    count(*) FILTER (kind = 'answer_form') AS answer_form,
    count(*) FILTER (kind = 'doubtful') AS doubtful,
    warning
FROM panels
LEFT JOIN suspects USING (benchmark)
GROUP BY ALL
ORDER BY benchmark
