WITH sizes AS (
    SELECT corpus, sum(documents) AS documents, sum(unread) AS unread FROM shards GROUP BY corpus
),

strays AS (
    SELECT corpus, count(*) AS strays
    FROM hits
    LEFT JOIN shards USING (corpus, shard)
    WHERE NOT coalesce(doc = first_doc + hits.row AND hits.row BETWEEN 0 AND documents + unread - 1, false)
    GROUP BY corpus
)

SELECT
    corpus,
    split,
    (sizes.documents, sizes.unread) IS NOT DISTINCT FROM (scans.documents, scans.unread) AS agree,
    coalesce(strays, 0) AS strays
FROM sizes
LEFT JOIN scans USING (corpus)
LEFT JOIN strays USING (corpus)
ORDER BY corpus, split
