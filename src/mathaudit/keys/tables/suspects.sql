/*
title: Suspects
caption: >-
  Items whose key the replies put in doubt, the most suspect first. The rival is the strongest other answer.
  Scores order one benchmark's list, and are no probabilities. The last two columns say where the
  solution was found, if it was.
schema_version: 1
reads: [suspects]
shown_rows: 30
*/
SELECT benchmark, rank, item, kind, score, gold, rival, reason, split AS key_split, key_item
FROM suspects
ORDER BY benchmark, rank
