/*
title: Gap against log-likelihood
caption: >-
  Spearman's rank correlation (rho) over distinct models, with its 95% interval (low, high), and the chance (p) of one
  as far from 0 if the models were shuffled. It is positive if the models that find the test text likeliest fall
  furthest. We compute it from the gaps that “measured by” credits; the published figure is only cited.
schema_version: 2
reads: [gap_correlations, published_correlations, gap_origins]
*/
SELECT
    comparison, against, models, round(found.rho, 3) AS rho, round(low, 3) AS low, round(high, 3) AS high,
    printf('%.2g', p)::DOUBLE AS p, published.rho AS published_rho, citation, measured_by
FROM gap_correlations AS found
JOIN gap_origins USING (comparison)
LEFT JOIN published_correlations AS published USING (comparison)
ORDER BY comparison, against
