/*
title: Item classes, by the conservative reader
caption: >-
  The same classes as the full reader's. This reader takes an answer only as a number after `####`, so a key that
  marks its answer otherwise, as in a box, is REFUSED. That is no fault of the key.
schema_version: 1
reads: [classes]
full:
  title: Item classes, by the full reader
  caption: >-
    Items by how far their printed steps support their answer. The answer is the result of the last annotation
    (REPRODUCED), of another true step (ANSWER_IN_PROSE), or of no step that was read (ANSWER_UNDERIVED). Or else a
    step is wrong (PRINTED_STEP_WRONG) or rounded (ROUNDED_STEP), none could be decided (NO_STEPS), or an annotation
    or the answer could not be read (REFUSED).
  reads: [full_classes]
*/
SELECT split, class, count(*) AS items
FROM {{ prefix }}classes
GROUP BY split, class
ORDER BY split, items DESC, class
