-- In the order of `found_pairs`.
SELECT
    corpus,
    doc,
    split,
    item,
    kind,
    CASE WHEN NOT is_leak THEN 'no leak' WHEN is_test THEN 'leak' ELSE 'task contamination' END AS counts_as,
    score,
    excerpt,
    question
FROM excerpts
JOIN hits USING (corpus, doc, split, item, start_offset)
JOIN problems USING (split, item)
ORDER BY NOT is_leak, NOT is_test, score DESC, corpus, doc, split, item, start_offset
LIMIT $pairs
