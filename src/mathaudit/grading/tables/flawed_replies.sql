/*
title: The right replies with a wrong step
caption: >-
  Each accepted reply that prints a wrong step.
schema_version: 1
reads: [replies]
shown_rows: 10
*/
SELECT benchmark, model, item, sample, wrong_steps
FROM replies
WHERE correct AND wrong_steps > 0
ORDER BY benchmark, model, item, sample
