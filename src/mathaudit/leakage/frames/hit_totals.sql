WITH found AS (
    SELECT
        corpus,
        split,
        count(*) FILTER (problems.item IS NULL) AS unknown_items,
        count(*) FILTER (documents IS NULL OR doc NOT BETWEEN 0 AND documents + unread - 1) AS unknown_docs,
        count(DISTINCT doc) FILTER (is_leak) AS docs,
        count(DISTINCT hits.item) FILTER (is_leak) AS leaked
    FROM hits
    LEFT JOIN problems USING (split, item)
    LEFT JOIN scans USING (corpus, split)
    GROUP BY corpus, split
),

counted AS (
    SELECT
        corpus,
        split,
        count(*) AS methods,
        max(documents_flagged) FILTER (method = 'mathaudit') AS docs,
        max(items) FILTER (method = 'mathaudit') AS leaked
    FROM flags
    GROUP BY corpus, split
)

SELECT
    corpus,
    split,
    coalesce(unknown_items, 0) AS unknown_items,
    coalesce(unknown_docs, 0) AS unknown_docs,
    coalesce(methods, 0) AS methods,
    (coalesce(found.docs, 0), coalesce(found.leaked, 0)) IS NOT DISTINCT FROM (counted.docs, counted.leaked) AS agree
FROM scans
FULL JOIN found USING (corpus, split)
FULL JOIN counted USING (corpus, split)
ORDER BY corpus, split
