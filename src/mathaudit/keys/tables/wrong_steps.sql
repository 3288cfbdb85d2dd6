/*
title: Wrong steps
caption: >-
  Each printed step whose sides differ, with the exact value of its left side, confirmed by SymPy.
  An answer is held if some exact step has its value.
schema_version: 1
reads: [steps, classes]
*/
SELECT split, item, text AS printed_step, exact AS exact_value, answer, answer_held
FROM steps
JOIN classes USING (split, item)
WHERE verdict = 'WRONG'
ORDER BY split, item, step
