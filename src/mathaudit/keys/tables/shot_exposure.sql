/*
title: Few-shot exposure, by the conservative reader
caption: >-
  Train items that each harness's GSM8K task puts in its prompts by default, and how many of them print a wrong step.
  A showing is one train item in the prompt of one test item.
schema_version: 1
reads: [shots, classes]
full:
  title: Few-shot exposure, by the full reader
  caption: >-
    Train items that each harness's GSM8K task puts in its prompts by default. A faulty one has a wrong step or a
    finding. A showing is one train item in the prompt of one test item.
  reads: [shots, standings]
*/
{% set faulty = "faulty" if full else "class = 'PRINTED_STEP_WRONG'" %}
SELECT
    harness,
    count(*) AS items_shown,
    sum(shown_to)::BIGINT AS showings,
    count(*) FILTER ({{ faulty }}) AS faulty_items_shown,
    coalesce(sum(shown_to) FILTER ({{ faulty }}), 0)::BIGINT AS faulty_showings,
    {% if full %} count(*) FILTER (safe) AS safe_items_shown {% endif %}
FROM shots
JOIN {{ "standings" if full else "classes" }} USING (split, item)
GROUP BY harness
ORDER BY harness
