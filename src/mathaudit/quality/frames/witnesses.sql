-- Unconfirmed steps come first, so the limit hides none from the expectation.
SELECT split, item, text, coalesce(confirmed, false) AS confirmed
FROM steps
LEFT JOIN witnesses USING (split, item, step)
WHERE verdict = 'WRONG'
ORDER BY 4, split, item, step
LIMIT 100
