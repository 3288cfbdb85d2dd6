/*
title: Items safe to use as shots
caption: >-
  Items outside the test split whose answer the full reader derives, with no wrong step, finding or refusal.
schema_version: 1
reads: [standings]
shown_rows: 5
*/
SELECT split, item
FROM standings
WHERE safe AND split <> 'test'
ORDER BY split, item
