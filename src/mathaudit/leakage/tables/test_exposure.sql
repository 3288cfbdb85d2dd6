/*
title: The test split
caption: >-
  Items found in any corpus, and those left clean. The last column counts the found items in whose hits a
  13-gram check would find no overlap.
schema_version: 1
reads: [hits, problems]
*/
WITH found AS (
    SELECT split, item, bool_or(kind = 'verbatim') AS verbatim, bool_or(by_13_gram) AS by_13_gram
    FROM hits
    WHERE is_leak
    GROUP BY split, item
)

SELECT
    split,
    count(*) AS items,
    count(found.item) AS leaked,
    count(*) FILTER (found.item IS NULL) AS clean,
    count(*) FILTER (verbatim) AS verbatim,
    count(*) FILTER (NOT by_13_gram) AS missed_by_13_gram
FROM problems
LEFT JOIN found USING (split, item)
WHERE is_test
GROUP BY split
ORDER BY split
