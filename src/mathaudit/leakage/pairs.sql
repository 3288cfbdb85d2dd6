-- In the order of `found_pairs`.
SELECT
    corpus,
    hit,
    doc,
    split,
    item,
    kind,
    CASE WHEN NOT is_leak THEN 'no leak' WHEN is_test THEN 'leak' ELSE 'task contamination' END AS counts_as,
    score,
    excerpt,
    if(length(question) > 2000, left(question, 2000) || '…', question),
    confidence,
    shard,
    hits.row
FROM excerpts
JOIN hits USING (corpus, hit)
JOIN problems USING (split, item)
ORDER BY NOT is_leak, NOT is_test, confidence <> 'sure', score DESC, corpus, hit
LIMIT $pairs
