/*
title: Suspects
caption: >-
  Items whose key the replies put in doubt, the most suspect first. The rival is the strongest other answer. Scores
  order one benchmark's list, and are no probabilities. `item` is the number in the logs; the last two columns name
  the same item among the audited keys, and are empty if it is not among them.
schema_version: 1
reads: [suspects]
shown_rows: 30
*/
SELECT benchmark, rank, item, kind, score, gold, rival, reason, split AS key_split, key_item
FROM suspects
ORDER BY benchmark, rank
