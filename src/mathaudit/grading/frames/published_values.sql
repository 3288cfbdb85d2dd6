SELECT DISTINCT benchmark, benchmark IN (SELECT benchmark FROM replies) AS graded
FROM published
ORDER BY benchmark
