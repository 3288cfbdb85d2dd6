/*
title: Each labelled item
caption: >-
  Every item that has a label, beside its class by the full reader. A faulty item has a wrong step or a
  finding.
schema_version: 1
reads: [full_classes, standings, labels]
shown_rows: 5
*/
SELECT split, item, label, class, faulty
FROM labels
JOIN full_classes USING (split, item)
JOIN standings USING (split, item)
ORDER BY split, item
