/*
title: Gaps by family
caption: >-
  The mean and range of a family's gaps, in points, and how many of them are significant after correction,
  where they could be tested.
schema_version: 1
reads: [family_gaps]
*/
SELECT
    * REPLACE (round(mean_gap, 1) AS mean_gap, round(least_gap, 1) AS least_gap, round(most_gap, 1) AS most_gap)
FROM family_gaps AS unrounded
ORDER BY comparison, against, unrounded.mean_gap DESC, family
