SELECT DISTINCT
    label,
    count(replies.correct) OVER (PARTITION BY benchmark, model, item, sample) AS matches,
    label <> 'removed' AS kept,
    correct_on_label IS NOT NULL AS has_verdict
FROM relabelled
LEFT JOIN replies USING (benchmark, model, item, sample)
ORDER BY ALL
