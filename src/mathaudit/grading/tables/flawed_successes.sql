/*
title: Right answers reached through a wrong step
caption: >-
  Replies that our grader accepts, and those among them in which the full reader finds a wrong step.
schema_version: 1
reads: [replies]
*/
SELECT
    benchmark,
    model,
    count(*) AS correct,
    count(*) FILTER (wrong_steps > 0) AS with_wrong_step,
    round(100 * with_wrong_step / count(*), 2) AS percent
FROM replies
WHERE replies.correct
GROUP BY benchmark, model
ORDER BY benchmark, model
