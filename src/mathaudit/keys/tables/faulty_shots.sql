/*
title: Faulty keys shown as shots, by the conservative reader
caption: >-
  Train items with a wrong step that a harness's GSM8K task shows by default, and to how many test items.
schema_version: 1
reads: [shots, steps]
full:
  title: Faulty keys shown as shots, by the full reader
  caption: >-
    Train items with a wrong step or a finding that a harness's GSM8K task shows by default, and to how many test
    items.
  reads: [shots, standings, full_classes]
*/
{% if full %}
SELECT harness, split, item, class, shown_to AS test_items
FROM shots
JOIN standings USING (split, item)
JOIN full_classes USING (split, item)
WHERE faulty
{% else %}
SELECT harness, split, item, arg_min(text, step) AS printed_step, shown_to AS test_items
FROM shots
JOIN steps USING (split, item)
WHERE verdict = 'WRONG'
GROUP BY harness, split, item, shown_to
{% endif %}
ORDER BY harness, item
