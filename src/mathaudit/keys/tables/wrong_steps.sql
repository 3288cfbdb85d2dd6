/*
title: Wrong steps, by the conservative reader
caption: >-
  Each printed step whose sides differ, with the exact value of its left side, confirmed by SymPy. The last column
  repeats that of “Faulty keys”, and is empty where the full reader finds no fault.
schema_version: 2
reads: [steps, classes, standings]
# The one is a bare fraction. The other says whether a true step prints the answer, and not whether that stands.
unshown: [exact_value, answer_held]
full:
  title: Wrong steps, by the full reader
  caption: >-
    Each printed step whose sides differ, as it was understood: numbers, unknowns and measures, with no other words.
    SymPy confirms each. Steps count from 0. The last column repeats that of “Faulty keys”.
  schema_version: 3
  reads: [full_steps, full_classes, standings]
  unshown: [answer_held]
*/
SELECT
    split,
    item,
    {% if full %}
    step,
    as_read,
    fault,
    CASE effect WHEN 'stands' THEN true WHEN 'changes' THEN false ELSE answer_held END AS answer_held,
    {% else %}
    text AS printed_step,
    exact AS exact_value,
    answer,
    answer_held,
    shown AS left_side_gives,
    {% endif %}
    effect AS answer_if_corrected
FROM {{ prefix }}steps
JOIN {{ prefix }}classes USING (split, item)
JOIN standings USING (split, item)
WHERE verdict = 'WRONG'
ORDER BY split, item, step
