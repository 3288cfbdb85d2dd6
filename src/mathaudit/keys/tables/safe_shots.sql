/*
title: Items safe to use as shots
caption: >-
  Items outside the test split whose steps give their answer, exactly or by rounding, with no wrong step, finding or
  unreadable annotation. Their arithmetic was checked fully or partly; their answers may still be wrong.
schema_version: 2
reads: [standings]
shown_rows: 5
*/
SELECT split, item, checked
FROM standings
WHERE safe AND split <> 'test'
ORDER BY split, item
