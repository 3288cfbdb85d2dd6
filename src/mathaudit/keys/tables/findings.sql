/*
title: Findings
caption: >-
  Likely faults that true equations hide: the key prints one number where another belongs. The corrected answer
  is what its own steps give with that number put right.
schema_version: 1
reads: [findings]
*/
SELECT split, item, step, kind, printed, expected, corrected_answer
FROM findings
ORDER BY ALL
