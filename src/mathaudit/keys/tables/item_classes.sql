/*
title: Item classes
caption: Items by how far their printed steps support their answer.
schema_version: 1
reads: [classes]
*/
SELECT split, class, count(*) AS items
FROM classes
GROUP BY split, class
ORDER BY split, items DESC, class
