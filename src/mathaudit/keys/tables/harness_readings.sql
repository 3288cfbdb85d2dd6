/*
title: How GSM8K's harness rules read answer forms
caption: >-
  Made-up replies, graded against made-up keys by the rules that harnesses use for GSM8K. A rule errs where it rejects
  a reply of the same value, or accepts one of another. `keys` counts the keys of the named split that take the form.
  The table is empty unless some key gives a number after `####`, as those rules expect.
schema_version: 2
reads: [probes, classes]
*/
WITH
    scored AS (SELECT split FROM classes ORDER BY split <> 'test', split = 'train', split LIMIT 1),
    forms AS (SELECT answer_form AS key_form, count(*) AS keys FROM classes JOIN scored USING (split) GROUP BY ALL),
    graded AS (
        SELECT
            key_form, key, reply, same_value, rule,
            if(accepted, 'accepts', 'rejects') AS verdict,
            min(probe) OVER (PARTITION BY key, reply) AS position
        FROM probes
    )

SELECT key_form, (FROM scored) AS split, coalesce(keys, 0) AS keys, key, reply, same_value, COLUMNS('.*-.*')
FROM (PIVOT graded ON rule USING first(verdict))
LEFT JOIN forms USING (key_form)
WHERE EXISTS (FROM forms SEMI JOIN probes USING (key_form))
ORDER BY position
