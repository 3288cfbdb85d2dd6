/*
title: Items to review
caption: >-
  Each split's items with weaker signs of a fault (signals), ranked by the summed weight of those signs. This is an
  order in which to read, and accuses no item. The signs were chosen for word problems like GSM8K's, and mean less
  elsewhere: an answer such as 5/9 is one. An item is faulty if it also has a wrong step or a finding.
schema_version: 2
reads: [signals, standings]
shown_rows: 20
*/
WITH weighed AS (
    SELECT
        split,
        item,
        sum(weight)::BIGINT AS weight,
        array_to_string(list_sort(list_distinct(list(kind))), ', ') AS signals,
        -- Sorted as lists, since an ordered aggregate cannot spill to disk.
        array_to_string([said[3] FOR said IN list_sort(list((-signals.weight, step, reason)))], ' / ') AS reasons
    FROM signals
    GROUP BY split, item
)

SELECT
    row_number() OVER (PARTITION BY split ORDER BY weight DESC, item) AS rank,
    split, item, weight, faulty, signals, reasons
FROM weighed
JOIN standings USING (split, item)
ORDER BY split, rank
