/*
title: Hits by kind
caption: >-
  A verbatim hit is the problem itself. A renamed one has its wording, with other names or numbers. A reworded
  or translated one has its quantities, in other words. A related one looks alike, but has other
  mathematics or too weak a match, and is not counted as a leak. Of the other kinds, sure items have a sure hit, and the rest a likely one.
schema_version: 3
reads: [hits, scans]
*/
SELECT
    corpus,
    split,
    kind,
    CASE WHEN NOT is_leak THEN 'no leak' WHEN is_test THEN 'leak' ELSE 'task contamination' END AS counts_as,
    count(DISTINCT doc) AS documents,
    count(DISTINCT item) AS items,
    if(is_leak, count(DISTINCT item) FILTER (confidence = 'sure'), NULL) AS sure_items
FROM hits
JOIN scans USING (corpus, split)
GROUP BY corpus, split, kind, is_leak, is_test
ORDER BY
    NOT is_test, corpus, split, list_position(['verbatim', 'renamed', 'reworded', 'translated', 'related'], kind)
