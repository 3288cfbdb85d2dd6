/*
title: What was scanned
caption: >-
  Each corpus against each split, with the documents that hold an item and the items that they hold. A hit on
  the test split is a leak. A hit on another split is task contamination. Unread rows were not scanned.
  Sure and likely hits both count; the last column has the items with a sure one.
schema_version: 2
reads: [hits, scans]
*/
WITH found AS (
    SELECT
        corpus,
        split,
        count(DISTINCT doc) AS docs,
        count(DISTINCT item) AS items,
        count(DISTINCT item) FILTER (confidence = 'sure') AS sure
    FROM hits
    WHERE is_leak
    GROUP BY corpus, split
)

SELECT
    corpus,
    split,
    if(is_test, 'leak', 'task contamination') AS counts_as,
    documents,
    unread,
    first_unread,
    coalesce(docs, 0) AS documents_hit,
    round(100 * documents_hit / documents, 2) AS percent,
    coalesce(items, 0) AS items_found,
    coalesce(sure, 0) AS sure_items
FROM scans
LEFT JOIN found USING (corpus, split)
ORDER BY NOT is_test, corpus, split
