SELECT
    twin,
    count(DISTINCT item) AS drawn,
    (SELECT max(twin_items) FROM twin_comparisons WHERE twin_comparisons.twin = twin_draws.twin) AS compared
FROM twin_draws
GROUP BY twin
ORDER BY twin
