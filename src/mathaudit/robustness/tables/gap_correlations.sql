/*
title: Gap against log-likelihood
caption: >-
  Spearman's rank correlation over distinct models, with its 95% interval and a two-sided permutation test.
  It is positive if the models that find the test text likeliest fall furthest. The published figure is
  cited, not computed.
schema_version: 1
reads: [gap_correlations, published_correlations]
*/
SELECT
    comparison, against, models, round(found.rho, 3) AS rho, round(low, 3) AS low, round(high, 3) AS high,
    printf('%.2g', p)::DOUBLE AS p, published.rho AS published_rho, citation
FROM gap_correlations AS found
LEFT JOIN published_correlations AS published USING (comparison)
ORDER BY comparison, against
