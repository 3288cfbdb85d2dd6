/*
title: Wrong steps
caption: >-
  Each printed step whose sides differ, as the full reader understood it: numbers, unknowns and measures, with no
  other words. SymPy confirms each. Steps count from 0. An answer is held if some exact step has its value.
schema_version: 2
reads: [full_steps, full_classes]
*/
SELECT split, item, step, as_read, fault, answer_held
FROM full_steps
JOIN full_classes USING (split, item)
WHERE verdict = 'WRONG'
ORDER BY split, item, step
