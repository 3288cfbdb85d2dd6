SELECT
    comparison, model,
    coalesce(abs(original - twin - gap) < 1e-6, false) AS is_difference,
    coalesce(gap BETWEEN low - 1e-6 AND high + 1e-6, false) AS in_interval,
    side <> 'two-sided' OR coalesce(low > 0 OR high < 0, false) = (p < 0.05) AS interval_agrees,
    coalesce(0 <= p AND p <= p_holm AND p_holm <= 1, false) AS p_in_order
FROM twin_gaps
ORDER BY comparison, model
