-- Unconfirmed steps come first, so the limit hides none from the expectation.
SELECT reader, split, item, text, coalesce(confirmed, false) AS confirmed
FROM (SELECT 'conservative' AS reader, * FROM steps UNION ALL SELECT 'full', * FROM full_steps)
LEFT JOIN (SELECT 'conservative' AS reader, * FROM witnesses UNION ALL SELECT 'full', * FROM full_witnesses)
    USING (reader, split, item, step)
WHERE verdict = 'WRONG'
ORDER BY 5, reader, split, item, step
LIMIT 100
