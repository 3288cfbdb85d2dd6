SELECT
    count(*) FILTER ((corpus, doc, split, item) NOT IN (SELECT (corpus, doc, split, item) FROM hits)) AS strays,
    count(*) FILTER (coalesce(doc_text, '') = '' OR coalesce(item_text, '') = '') AS blanks
FROM pair_texts
