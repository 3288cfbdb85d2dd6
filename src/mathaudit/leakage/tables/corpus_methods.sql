/*
title: What each method flags in the corpora
caption: >-
  The documents that each method flags, how many of those our scan flags too, and the items concerned. No truth
  is known here: an n-gram also flags a shared stock phrase.
schema_version: 1
reads: [flags, scans]
*/
WITH methods (place, method) AS (VALUES (1, 'mathaudit'), (2, '13-gram'), (3, '8-gram')),

marked AS (
    SELECT *, bool_or(method = 'mathaudit') OVER (PARTITION BY corpus, split, doc) AS by_us
    FROM flags
)

SELECT
    corpus,
    split,
    method,
    count(DISTINCT doc) AS documents_flagged,
    round(100 * documents_flagged / documents, 2) AS percent,
    count(DISTINCT doc) FILTER (by_us) AS also_ours,
    count(DISTINCT item) AS items
FROM scans
CROSS JOIN methods
LEFT JOIN marked USING (corpus, split, method)
GROUP BY corpus, split, is_test, documents, method, place
ORDER BY NOT is_test, corpus, split, place
