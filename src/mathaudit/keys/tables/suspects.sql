/*
title: Suspects
caption: >-
  Items whose key the replies put in doubt, the most suspect first. The rival is the strongest other answer.
  Scores order one benchmark's list, and are no probabilities.
schema_version: 1
reads: [suspects]
shown_rows: 30
*/
SELECT benchmark, rank, split, item, kind, score, gold, rival, reason
FROM suspects
ORDER BY benchmark, rank
