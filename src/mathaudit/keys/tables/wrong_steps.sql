/*
title: Wrong steps
caption: >-
  Each printed step whose sides differ, with the exact value of its left side, confirmed by SymPy.
  An answer is held if some exact step has its value.
schema_version: 1
reads: [steps, classes]
full:
  caption: >-
    Each printed step whose sides differ, as the full reader understood it: numbers, unknowns and measures, with no
    other words. SymPy confirms each. Steps count from 0. An answer is held if some exact step has its value.
  schema_version: 2
  reads: [full_steps, full_classes]
*/
SELECT
    split,
    item,
    {% if full %} step, as_read, fault, {% else %} text AS printed_step, exact AS exact_value, answer, {% endif %}
    answer_held
FROM {{ prefix }}steps
JOIN {{ prefix }}classes USING (split, item)
WHERE verdict = 'WRONG'
ORDER BY split, item, step
