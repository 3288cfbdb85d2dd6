SELECT
    model,
    count(*) OVER (PARTITION BY model) AS copies,
    coalesce(loglikelihood <= 0, loglikelihood_items = 0)
    AND coalesce(verbatim BETWEEN 0 AND completion_items, completion_items = 0) AS in_range
FROM model_probes
