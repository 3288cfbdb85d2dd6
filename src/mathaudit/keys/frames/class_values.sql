SELECT reader, split, class, count(*) AS items, min(item) AS first_item
FROM (SELECT 'conservative' AS reader, * FROM classes UNION ALL SELECT 'full', * FROM full_classes)
GROUP BY ALL
ORDER BY ALL
