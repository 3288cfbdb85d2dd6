SELECT split, label, count(*) AS items, min(item) AS first_item
FROM labels
GROUP BY ALL
ORDER BY ALL
