WITH found AS (
    SELECT item, list((kind, start_offset, end_offset, left_side, right_side) ORDER BY step) AS equations
    FROM equations
    GROUP BY item
)

SELECT item, solution, coalesce(found.equations, [])
FROM items
LEFT JOIN found USING (item)
WHERE item >= $first AND item < $stop
ORDER BY item
