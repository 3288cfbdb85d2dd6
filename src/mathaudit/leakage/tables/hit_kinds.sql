/*
title: Hits by kind
caption: >-
  A verbatim hit is the problem itself. A renamed one has its wording, with other names or numbers. A reworded
  or translated one has its quantities, in other words. A related one tells the same story with other
  mathematics, and is no leak. Sure items have a sure hit of this kind; the others' are likely.
schema_version: 2
reads: [hits, scans]
*/
SELECT
    corpus,
    split,
    kind,
    CASE WHEN NOT is_leak THEN 'no leak' WHEN is_test THEN 'leak' ELSE 'task contamination' END AS counts_as,
    count(DISTINCT doc) AS documents,
    count(DISTINCT item) AS items,
    count(DISTINCT item) FILTER (confidence = 'sure') AS sure_items
FROM hits
JOIN scans USING (corpus, split)
GROUP BY corpus, split, kind, is_leak, is_test
ORDER BY
    NOT is_test, corpus, split, list_position(['verbatim', 'renamed', 'reworded', 'translated', 'related'], kind)
