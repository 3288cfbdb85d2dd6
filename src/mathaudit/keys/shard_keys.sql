-- A shard's keys, each with the first item of the whole split that has its question.
WITH firsts AS (
    SELECT digest, min(item) AS first_item, arg_min_null(answer, item) AS first_answer
    FROM key_parts
    WHERE digest IN (SELECT digest FROM key_parts WHERE item >= $first AND item < $stop)
    GROUP BY digest
    HAVING count(*) > 1
)

SELECT item, question, solution, gold, options, is_equation, first_item, first_answer
FROM items
JOIN key_parts USING (split, item)
LEFT JOIN firsts USING (digest)
WHERE item >= $first AND item < $stop
ORDER BY item
