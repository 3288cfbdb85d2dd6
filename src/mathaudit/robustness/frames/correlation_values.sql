SELECT
    comparison, against, models,
    (
        SELECT count(loglikelihood) FROM model_gaps AS m
        WHERE m.comparison = c.comparison AND m.against = c.against
    ) AS with_loglikelihood,
    coalesce(abs(rho) <= 1, true) AS rho_in_range
FROM gap_correlations AS c
ORDER BY comparison, against
