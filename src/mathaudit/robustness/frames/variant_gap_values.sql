SELECT
    comparison, model, kind, sets,
    (
        SELECT count(*) FROM variant_sets AS s
        WHERE s.comparison = g.comparison AND s.model = g.model AND s.kind = g.kind
    ) AS sets_listed,
    coalesce(abs(original - variants - gap) < 1e-6, false) AS is_difference,
    side <> 'two-sided' OR coalesce(low > 0 OR high < 0, false) = (p < 0.05) AS interval_agrees,
    coalesce(0 <= p AND p <= p_holm AND p_holm <= 1, false) AS p_in_order
FROM variant_gaps AS g
ORDER BY comparison, model, kind
