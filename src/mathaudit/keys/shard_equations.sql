-- The lists are sorted afterwards: an aggregate with ORDER BY cannot spill, so a large shard would fail.
WITH found AS (
    SELECT item, list((step, (kind, start_offset, end_offset, left_side, right_side))) AS numbered
    FROM equations
    GROUP BY item
)

SELECT item, solution, coalesce([pair[2] FOR pair IN list_sort(numbered)], [])
FROM items
LEFT JOIN found USING (item)
WHERE item >= $first AND item < $stop
ORDER BY item
