SELECT
    probe,
    text,
    method,
    count(*) AS verdicts,
    max(max(doc) + 1) OVER (PARTITION BY probe) AS documents,
    count(*) OVER (PARTITION BY probe, text) AS methods,
    count(*) FILTER ((kind = 'copies') <> (right_item IS NOT NULL) OR right_item > flagged) AS impossible
FROM trials
GROUP BY probe, text, method
ORDER BY probe, text, method
