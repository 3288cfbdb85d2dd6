SELECT
    benchmark,
    model,
    count(DISTINCT (item, sample)) AS replies,
    count(*) FILTER (rule = 'mathaudit') AS graded_by_us,
    count(*) FILTER (replies.correct IS NULL) AS strays,
    count(*) FILTER ((grades.correct <> replies.correct) <> (cause IS NOT NULL)) AS misplaced_causes
FROM replies
FULL JOIN grades USING (benchmark, model, item, sample)
GROUP BY benchmark, model
ORDER BY benchmark, model
