/*
title: Wrong steps
caption: >-
  Each printed step whose sides differ, as the full reader understood it: bare arithmetic, with no words or units.
  SymPy confirms each. Steps count from 0. An answer is held if some exact step has its value.
schema_version: 1
reads: [full_steps, full_classes]
*/
SELECT split, item, step, witness AS as_read, exact AS exact_value, answer_held
FROM full_steps
JOIN full_classes USING (split, item)
WHERE verdict = 'WRONG'
ORDER BY split, item, step
