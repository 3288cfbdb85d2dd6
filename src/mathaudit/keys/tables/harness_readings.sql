/*
title: How the harnesses read answer forms
caption: >-
  Each reply is graded against each key by every harness rule. A rule errs where it rejects a reply of the
  same value, or accepts one of another. `keys` counts the audited keys that take the form.
schema_version: 1
reads: [probes, classes]
*/
WITH
    forms AS (SELECT answer_form AS key_form, count(*) AS keys FROM classes GROUP BY ALL),
    graded AS (
        SELECT
            key_form, key, reply, same_value, rule,
            if(accepted, 'accepts', 'rejects') AS verdict,
            min(probe) OVER (PARTITION BY key, reply) AS position
        FROM probes
    )

SELECT key_form, coalesce(keys, 0) AS keys, key, reply, same_value, COLUMNS('.*-.*')
FROM (PIVOT graded ON rule USING first(verdict))
LEFT JOIN forms USING (key_form)
ORDER BY position
