-- The most repeated keys, so that the frame stays small for any number of items.
SELECT data, split, item, step, count(*) AS copies
FROM (
    SELECT 'items' AS data, split, item, NULL AS step FROM items
    UNION ALL SELECT 'classes', split, item, NULL FROM classes
    UNION ALL SELECT 'equations', split, item, step FROM equations
    UNION ALL SELECT 'steps', split, item, step FROM steps
    UNION ALL SELECT 'full_classes', split, item, NULL FROM full_classes
    UNION ALL SELECT 'full_steps', split, item, step FROM full_steps
    UNION ALL SELECT 'standings', split, item, NULL FROM standings
)
GROUP BY ALL
ORDER BY copies DESC, data, split, item, step
LIMIT 100
