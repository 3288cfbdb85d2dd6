SELECT benchmark, model, item, min(gold), max(gold)
FROM replies
GROUP BY benchmark, model, item
HAVING min(gold) <> max(gold)
ORDER BY ALL
LIMIT 1
