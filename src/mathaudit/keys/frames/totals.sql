SELECT
    split,
    count(*) AS items,
    (SELECT count(*) FROM classes WHERE split = items.split) AS classed_items,
    (SELECT count(*) FROM equations WHERE split = items.split) AS equations,
    (SELECT count(*) FROM steps WHERE split = items.split) AS steps,
    (SELECT count(*) FROM classes WHERE split = items.split AND class = 'PRINTED_STEP_WRONG') AS items_classed_wrong,
    (
        SELECT count(DISTINCT item)
        FROM steps
        JOIN classes USING (split, item)
        WHERE split = items.split AND verdict = 'WRONG' AND class <> 'REFUSED'
    ) AS items_with_wrong_step
FROM items
GROUP BY split
ORDER BY split
