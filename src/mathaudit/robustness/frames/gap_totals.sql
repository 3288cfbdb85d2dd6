SELECT
    comparison,
    against,
    count(*) AS rows,
    count(DISTINCT model) AS models,
    (
        SELECT sum(models)::BIGINT FROM family_gaps AS f
        WHERE f.comparison = m.comparison AND f.against = m.against
    ) AS in_families,
    bool_and(coalesce(abs(gap) <= 100, false)) AS gaps_in_range
FROM model_gaps AS m
GROUP BY comparison, against
ORDER BY comparison, against
