/*
title: Items to review
caption: >-
  Items with weaker signs of a fault, ranked by the summed weight of those signs. This is an order in which to
  read, and accuses no item. An item is faulty if it also has a wrong step or a finding.
schema_version: 1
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

SELECT row_number() OVER (ORDER BY weight DESC, split, item) AS rank, split, item, weight, faulty, signals, reasons
FROM weighed
JOIN standings USING (split, item)
ORDER BY rank
