SELECT
    comparison, model,
    coalesce(abs(original - twin - gap) < 1e-6, false) AS is_difference,
    coalesce(gap BETWEEN low - 1e-6 AND high + 1e-6, false) AS in_interval,
    coalesce(0 <= p AND p <= p_holm AND p_holm <= 1, false) AS p_in_order
FROM twin_gaps
ORDER BY comparison, model
