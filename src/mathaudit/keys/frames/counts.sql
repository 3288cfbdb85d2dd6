SELECT split, coalesce(any_value(pinned.rows), count(item)) AS pinned_rows, count(item) AS items
FROM (FROM pins WHERE data = 'items') AS pinned
LEFT JOIN items USING (split)
GROUP BY split
ORDER BY split
