/*
title: The pairs found
caption: >-
  Each document (doc, its row from 0) beside the item that it holds, leaks first and the surest first. The score, from
  0 to 1, says how alike they are. The `by` columns say whether the two share a 13-gram or an 8-gram. Answers and
  operations are compared only where both have them. A pair that is only related has no confidence.
schema_version: 3
reads: [hits, scans]
shown_rows: 40
*/
SELECT
    corpus,
    doc,
    split,
    item,
    kind,
    CASE WHEN NOT is_leak THEN 'no leak' WHEN is_test THEN 'leak' ELSE 'task contamination' END AS counts_as,
    score,
    shared_numbers,
    same_answer,
    same_operations,
    by_13_gram,
    by_8_gram,
    if(kind = 'related', NULL, hits.confidence) AS confidence
FROM hits
JOIN scans USING (corpus, split)
ORDER BY NOT is_leak, NOT is_test, hits.confidence <> 'sure', score DESC, corpus, hit
