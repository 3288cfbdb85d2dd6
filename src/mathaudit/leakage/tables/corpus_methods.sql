/*
title: What each method flags in the corpora
caption: >-
  The documents that each method flags, their share of the corpus, how many of those our scan (mathaudit) flags too,
  and the items concerned. No truth is known here: a 13-gram or an 8-gram also flags a shared stock phrase.
schema_version: 1
reads: [flags, scans]
*/
SELECT
    corpus,
    split,
    method,
    documents_flagged,
    round(100 * documents_flagged / documents, 2) AS percent,
    also_ours,
    items
FROM flags
JOIN scans USING (corpus, split)
ORDER BY NOT is_test, corpus, split, method <> 'mathaudit', method
