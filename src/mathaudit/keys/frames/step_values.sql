SELECT
    reader,
    split,
    kind,
    verdict,
    coalesce(0 <= start_offset AND start_offset < end_offset AND end_offset <= characters, false) AS inside_solution,
    count(*) AS steps,
    min(item) AS first_item
FROM (SELECT 'conservative' AS reader, * FROM steps UNION ALL SELECT 'full', * FROM full_steps)
LEFT JOIN (SELECT split, item, length(solution) AS characters FROM items) USING (split, item)
GROUP BY ALL
ORDER BY ALL
