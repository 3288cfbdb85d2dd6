/*
title: Revised items
caption: >-
  Items whose answer the labels revise, with the conservative reader's class of the original key.
schema_version: 1
reads: [classes, labels]
*/
SELECT split, item, answer AS original_answer, label_answer AS revised_answer, class
FROM labels
JOIN classes USING (split, item)
WHERE label = 'revised'
ORDER BY split, item
