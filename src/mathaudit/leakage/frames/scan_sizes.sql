SELECT corpus, split, documents > 0 AS has_documents, split IN (SELECT split FROM problems) AS has_problems
FROM scans
ORDER BY corpus, split
