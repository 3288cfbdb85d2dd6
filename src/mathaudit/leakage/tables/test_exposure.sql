/*
title: The test split
caption: >-
  Items found in any corpus (leaked), and those not found (clean). Verbatim items are there word for word. An item is
  sure if the evidence for one of its hits is strong, and otherwise likely, which calls for reading the pair. It is
  missed by 13-grams if that check would find no overlap in any of its hits.
schema_version: 2
reads: [hits, problems]
*/
WITH found AS (
    SELECT
        split,
        item,
        bool_or(kind = 'verbatim') AS verbatim,
        bool_or(by_13_gram) AS by_13_gram,
        bool_or(confidence = 'sure') AS is_sure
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
    count(*) FILTER (NOT by_13_gram) AS missed_by_13_gram,
    count(*) FILTER (is_sure) AS sure,
    count(*) FILTER (NOT is_sure) AS likely
FROM problems
LEFT JOIN found USING (split, item)
WHERE is_test
GROUP BY split
ORDER BY split
