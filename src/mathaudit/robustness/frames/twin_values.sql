SELECT
    twin,
    measure,
    verdict,
    0 <= auc_low AND auc_low <= auc AND auc <= auc_high AND auc_high <= 1 AS interval_holds,
    0 <= p_value AND p_value <= p_adjusted AND p_adjusted <= 1 AS p_in_range,
    count(*) OVER (PARTITION BY twin, measure) AS copies,
    count(*) FILTER (measure LIKE 'classifier%') OVER (PARTITION BY twin) AS classifiers
FROM twin_comparisons
ORDER BY twin, measure
