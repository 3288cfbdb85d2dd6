SELECT benchmark, model
FROM replies
GROUP BY benchmark, model, item, sample
HAVING count(*) > 1
ORDER BY ALL
LIMIT 1
