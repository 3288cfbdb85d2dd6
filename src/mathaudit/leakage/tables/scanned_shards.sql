/*
title: The shards
caption: >-
  Each file (shard) of a corpus that is a folder or a glob, those with the most leaks first. A file with no rows is
  empty or has no column of text, and was passed over.
schema_version: 1
reads: [hits, problems, shards]
shown_rows: 10
*/
WITH found AS (
    SELECT corpus, shard, count(DISTINCT doc) AS docs, count(DISTINCT item) AS items
    FROM hits
    JOIN problems USING (split, item)
    WHERE is_leak AND is_test
    GROUP BY corpus, shard
)

SELECT
    corpus,
    shard,
    first_doc,
    documents,
    unread,
    first_unread,
    coalesce(docs, 0) AS documents_leaking,
    coalesce(items, 0) AS test_items_found
FROM shards
LEFT JOIN found USING (corpus, shard)
ORDER BY documents_leaking DESC, corpus, first_doc, shard
