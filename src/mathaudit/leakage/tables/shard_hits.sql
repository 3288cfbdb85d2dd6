/*
title: Where the hits lie in the shards
caption: >-
  The pairs of `found_pairs` whose corpus is in shards. `row` counts a shard's rows from 0, and `line` its lines
  from 1. `doc` counts through the whole corpus, so it moves when a shard comes before it.
schema_version: 2
reads: [hits, scans, shards]
shown_rows: 10
*/
SELECT
    corpus,
    shard,
    hits.row,
    line,
    doc,
    split,
    item,
    kind,
    if(kind = 'related', NULL, hits.confidence) AS confidence,
    CASE WHEN NOT is_leak THEN 'no leak' WHEN is_test THEN 'leak' ELSE 'task contamination' END AS counts_as
FROM hits
JOIN scans USING (corpus, split)
SEMI JOIN shards USING (corpus, shard)
ORDER BY NOT is_leak, NOT is_test, hits.confidence <> 'sure', score DESC, corpus, hit
