/*
title: Labels beside the conservative reader's classes
caption: >-
  The same labels, beside the conservative reader's classes.
schema_version: 1
reads: [classes, labels]
full:
  title: Labels beside the full reader's classes
  caption: >-
    Labels come from a review by others: nobody doubted the key (consensus), it was doubted and found right
    (verified), its answer was corrected (revised), or the item is unfit to ask (removed). The other columns are the
    classes of “Item classes, by the full reader”, which say only whether the printed arithmetic holds. A faulty item
    has a wrong step or a finding.
  reads: [full_classes, standings, labels]
*/
SELECT
    label,
    count(*) AS items,
    count(*) FILTER (class = 'REPRODUCED') AS reproduced,
    count(*) FILTER (class = 'ANSWER_IN_PROSE') AS answer_in_prose,
    count(*) FILTER (class = 'ANSWER_UNDERIVED') AS answer_underived,
    count(*) FILTER (class = 'NO_STEPS') AS no_steps,
    count(*) FILTER (class = 'ROUNDED_STEP') AS rounded_step,
    count(*) FILTER (class = 'PRINTED_STEP_WRONG') AS printed_step_wrong,
    count(*) FILTER (class = 'REFUSED') AS refused,
    {% if full %} count(*) FILTER (faulty) AS faulty {% endif %}
FROM labels
JOIN {{ prefix }}classes USING (split, item)
{% if full %} JOIN standings USING (split, item) {% endif %}
GROUP BY label
ORDER BY list_position(['consensus', 'verified', 'revised', 'removed'], label)
