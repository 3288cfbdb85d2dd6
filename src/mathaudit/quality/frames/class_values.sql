SELECT split, class, count(*) AS items, min(item) AS first_item
FROM classes
GROUP BY ALL
ORDER BY ALL
