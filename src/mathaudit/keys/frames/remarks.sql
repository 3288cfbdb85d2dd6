-- Findings, corrections and signals. Only a signal may concern an item as a whole.
SELECT
    data,
    data <> 'findings' OR remarks.kind IN (FROM finding_kinds) AS known_kind,
    verdict IS NOT NULL OR (data = 'signals' AND step IS NULL) AS step_exists,
    coalesce(reason <> '', false) AS has_reason,
    coalesce(changes, false) AS has_effect,
    count(*) AS remarks,
    min(item) AS first_item
FROM (
    SELECT 'findings' AS data, split, item, step, kind, reason, printed <> expected AS changes FROM findings
    UNION ALL SELECT 'corrections', split, item, step, kind, reason, printed <> suggested FROM corrections
    UNION ALL SELECT 'signals', split, item, step, kind, reason, weight > 0 FROM signals
) AS remarks
LEFT JOIN full_steps USING (split, item, step)
GROUP BY ALL
ORDER BY ALL
