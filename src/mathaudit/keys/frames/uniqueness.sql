-- The most repeated keys, so that the frame stays small for any number of items.
-- Rows that come as one rising run cannot repeat a key. Seeing that takes no memory, and counting all keys would.
WITH
    keyed AS NOT MATERIALIZED (
        SELECT 'items' AS data, split, item, NULL AS step FROM items
        UNION ALL SELECT 'key_parts', split, item, NULL FROM key_parts
        UNION ALL SELECT 'classes', split, item, NULL FROM classes
        UNION ALL SELECT 'equations', split, item, step FROM equations
        UNION ALL SELECT 'steps', split, item, step FROM steps
        UNION ALL SELECT 'full_classes', split, item, NULL FROM full_classes
        UNION ALL SELECT 'full_steps', split, item, step FROM full_steps
        UNION ALL SELECT 'standings', split, item, NULL FROM standings
    ),
    run_starts AS MATERIALIZED (
        FROM keyed
        QUALIFY (
            data = lag(data) OVER () AND split = lag(split) OVER ()
            AND (item > lag(item) OVER () OR (item = lag(item) OVER () AND step > lag(step) OVER ()))
        ) IS NOT TRUE
    ),
    disordered AS (SELECT data, split FROM run_starts GROUP BY ALL HAVING count(*) > 1)

SELECT data, split, item, step, count(*) AS copies
FROM (
    FROM keyed SEMI JOIN disordered USING (data, split)
    UNION ALL FROM run_starts ANTI JOIN disordered USING (data, split)
)
GROUP BY ALL
ORDER BY copies DESC, data, split, item, step
LIMIT 100
