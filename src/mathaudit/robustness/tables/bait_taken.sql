/*
title: Who took the bait
caption: >-
  The bait is the answer that comes of using an irrelevant clause's number. Of the replies to variants that
  have one, how many are wrong and how many give it. `chance_percent` is how often the model gives that same
  answer to the original, which has no such clause.
schema_version: 1
reads: [bait_taken]
*/
SELECT * REPLACE (round(bait_percent, 1) AS bait_percent, round(chance_percent, 1) AS chance_percent)
FROM bait_taken
ORDER BY comparison, model, kind
