/*
title: Class changes
caption: >-
  Items that the two readers put in different classes. The conservative one refuses every key with no `####` line.
schema_version: 1
reads: [classes, full_classes]
*/
SELECT split, classes.class AS conservative_class, full_classes.class AS full_class, count(*) AS items
FROM classes
JOIN full_classes USING (split, item)
WHERE classes.class <> full_classes.class
GROUP BY ALL
ORDER BY split, items DESC, conservative_class, full_class
