/*
title: Item classes
caption: Items by how far their printed steps support their answer.
schema_version: 1
reads: [classes]
full:
  caption: Items by how far their printed steps support their answer, as the full reader reads them.
  reads: [full_classes]
*/
SELECT split, class, count(*) AS items
FROM {{ prefix }}classes
GROUP BY split, class
ORDER BY split, items DESC, class
