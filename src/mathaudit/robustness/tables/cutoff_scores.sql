/*
title: Scores on each side of the cutoff
caption: >-
  Largest drops first. The scores are those of the given table, and not our measurement. p is the chance of such a
  drop by luck (Mann-Whitney's U, two-sided), adjusted for the number of tests by Holm's method; where models are
  pooled as (all), it is first raised to that of shuffling the tasks' dates. Harder new tasks would look the same, so
  the control is the drop at that date for the models whose cutoff precedes every task.
schema_version: 1
reads: [cutoff_sides]
shown_rows: 20
*/
SELECT
    benchmark, model, "group", cutoff, family, shots, trained_on_train,
    before_tasks, round(before_mean, digits) AS before_mean, after_tasks, round(after_mean, digits) AS after_mean,
    left_out, round("drop", digits) AS "drop", u,
    printf('%.2g', p_value)::DOUBLE AS p_value, printf('%.2g', p_adjusted)::DOUBLE AS p_adjusted, verdict,
    control_models, round(control_drop, digits) + 0 AS control_drop
FROM (SELECT *, if(max(mean) OVER (PARTITION BY benchmark) > 1, 1, 3) AS digits FROM cutoff_sides) AS sides
ORDER BY benchmark, sides."drop" DESC NULLS LAST, model, "group"
