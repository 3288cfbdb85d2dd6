SELECT split, item, earlier.class, later.class
FROM earlier
FULL JOIN later USING (split, item)
WHERE earlier.class IS DISTINCT FROM later.class
ORDER BY split, item
