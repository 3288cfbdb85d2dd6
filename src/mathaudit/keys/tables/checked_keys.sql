/*
title: How much arithmetic was checked
caption: >-
  A key is checked fully if every step holds, every number in a step comes from the question, an earlier step or a
  common constant, and the steps give its answer. It is checked not at all if no calculation could be decided. A key
  that misreads its question can be checked fully.
schema_version: 1
reads: [standings]
*/
SELECT
    split,
    count(*) AS items,
    count(*) FILTER (checked = 'fully') AS fully,
    count(*) FILTER (checked = 'partly') AS partly,
    count(*) FILTER (checked = 'not_at_all') AS not_at_all
FROM standings
GROUP BY split
ORDER BY split
