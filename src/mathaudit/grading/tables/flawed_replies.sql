/*
title: The right replies with a wrong step
caption: >-
  Each reply that our grader accepts and that prints a wrong step. `sample` numbers a model's replies to one item,
  from 0.
schema_version: 1
reads: [replies]
shown_rows: 10
*/
SELECT benchmark, model, item, sample, wrong_steps
FROM replies
WHERE correct AND wrong_steps > 0
ORDER BY benchmark, model, item, sample
