/*
title: What our grader found
caption: >-
  Replies by outcome. Only a correct one scores, and an empty one has no answer.
  The last two columns count those that we could not judge: the key's
  answer could not be read, or comparing the two took too long.
schema_version: 1
reads: [replies]
*/
SELECT
    benchmark,
    model,
    count(*) AS replies,
    count(*) FILTER (outcome = 'correct') AS correct,
    count(*) FILTER (outcome = 'wrong') AS wrong,
    count(*) FILTER (outcome = 'no_answer') AS no_answer,
    count(*) FILTER (outcome = 'cut_off') AS cut_off,
    count(*) FILTER (outcome = 'unreadable_gold') AS unreadable_gold,
    count(*) FILTER (outcome = 'timed_out') AS timed_out
FROM replies
GROUP BY benchmark, model
ORDER BY benchmark, model
