WITH counts AS (
    SELECT 'replies' AS data, benchmark, model, count(*) AS copies
    FROM replies
    GROUP BY benchmark, model, item, sample
    UNION ALL
    SELECT 'grades', benchmark, model, count(*)
    FROM grades
    GROUP BY benchmark, model, item, sample, rule
)

SELECT DISTINCT *
FROM counts
ORDER BY ALL
