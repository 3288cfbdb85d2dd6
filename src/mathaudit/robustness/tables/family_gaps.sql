/*
title: Gaps by family
caption: >-
  The mean and range of the gaps of a family of models, in points, and how many are significant once the number of
  tests is allowed for, where they could be tested. A family that no table gives is the first word of a model's name.
  Where “measured by” names a source, each model's gap is that source's own, and only the grouping is ours.
schema_version: 2
reads: [family_gaps, gap_origins]
*/
SELECT
    * REPLACE (round(mean_gap, 1) AS mean_gap, round(least_gap, 1) AS least_gap, round(most_gap, 1) AS most_gap)
FROM family_gaps AS unrounded
JOIN gap_origins USING (comparison)
ORDER BY comparison, against, unrounded.mean_gap DESC, family
