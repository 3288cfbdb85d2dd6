SELECT item, question, solution
FROM items
WHERE item >= $first AND item < $stop
ORDER BY item
