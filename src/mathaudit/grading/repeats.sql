SELECT benchmark, model, item, sample
FROM replies
GROUP BY ALL
HAVING count(*) > 1
ORDER BY ALL
LIMIT 1
