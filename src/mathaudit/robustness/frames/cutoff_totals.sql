-- A row for each set of tasks and each side. A lone model has no pooled row.
SELECT
    benchmark,
    "group",
    count(*) - count(DISTINCT model) AS repeats,
    coalesce(
        sum([before_tasks, after_tasks, left_out][side]) FILTER (model = '(all)')
        = sum([before_tasks, after_tasks, left_out][side]) FILTER (model <> '(all)'),
        count(*) = 1
    ) AS adds_up,
    count(*) FILTER ((p_adjusted IS NULL) <> (before_tasks * after_tasks = 0)) AS wrongly_tested,
    count(*) FILTER (
        u NOT BETWEEN 0 AND before_tasks * after_tasks
        OR p_adjusted NOT BETWEEN 0 AND 1
        OR before_beaten > before_tasks
        OR after_beaten > after_tasks
        OR abs(verbatim_rho) > 1
    ) AS impossible
FROM cutoff_sides, range(1, 4) AS sides (side)
GROUP BY benchmark, "group", side
ORDER BY benchmark, "group", side
