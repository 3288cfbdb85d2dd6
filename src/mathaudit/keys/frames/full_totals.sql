SELECT
    split,
    count(*) AS items,
    (SELECT count(*) FROM full_classes WHERE split = items.split) AS classed_items,
    (SELECT coalesce(sum(steps), 0)::BIGINT FROM standings WHERE split = items.split) AS steps_read,
    (SELECT count(*) FROM full_steps WHERE split = items.split) AS steps,
    (SELECT count(*) FROM full_classes WHERE split = items.split AND class = 'PRINTED_STEP_WRONG') AS items_classed_wrong,
    (SELECT count(DISTINCT item) FROM full_steps WHERE split = items.split AND verdict = 'WRONG') AS items_with_wrong_step
FROM items
GROUP BY split
ORDER BY split
