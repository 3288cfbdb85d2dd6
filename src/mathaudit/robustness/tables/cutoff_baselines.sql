/*
title: How often the majority baseline is beaten
caption: >-
  The majority baseline is the score of always giving a task's commonest answer. Of the tasks that give one, before
  and after the cutoff, these count those with a higher score. A tie does not beat it.
schema_version: 1
reads: [cutoff_sides]
shown_rows: 20
*/
SELECT
    benchmark, model, "group",
    before_baselines, before_beaten, round(before_beaten_percent, 1) AS before_beaten_percent,
    after_baselines, after_beaten, round(after_beaten_percent, 1) AS after_beaten_percent
FROM cutoff_sides
WHERE coalesce(before_baselines, after_baselines) IS NOT NULL
ORDER BY benchmark, "group" <> '(all)', "group", model <> '(all)', model
