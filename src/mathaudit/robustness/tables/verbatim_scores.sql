/*
title: Verbatim completions against scores
caption: >-
  Where counts of examples completed verbatim are given: Spearman's correlation of count with score, over the
  models in an (all) row and over its tasks in a model's own, with a two-sided permutation test.
schema_version: 1
reads: [cutoff_sides]
shown_rows: 20
*/
SELECT
    benchmark, model, "group", verbatim, round(mean, 3) AS mean, verbatim_pairs,
    round(verbatim_rho, 2) AS verbatim_rho, printf('%.2g', verbatim_p)::DOUBLE AS verbatim_p
FROM cutoff_sides
WHERE coalesce(verbatim, verbatim_pairs) IS NOT NULL
ORDER BY benchmark, "group" <> '(all)', "group", model <> '(all)', model
