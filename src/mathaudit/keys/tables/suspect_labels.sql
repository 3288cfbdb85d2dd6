/*
title: Suspects beside the labels
caption: >-
  What the labels say of each kind of suspect, and of the top of the list. Kept items are those whose key the labels
  accept. The ranking is made without this audit's labels, but its weights were fitted to GSM8K-Platinum's.
schema_version: 1
reads: [suspects, labels]
*/
WITH labelled AS (
    SELECT benchmark, rank, kind, label
    FROM suspects
    JOIN labels ON labels.split = suspects.split AND labels.item = key_item
),

grouped AS (
    SELECT benchmark, kind AS name, list_position(['wrong_key', 'ambiguous', 'answer_form', 'doubtful'], kind) AS place, label
    FROM labelled
    UNION ALL
    SELECT benchmark, 'any, in the top ' || top, top, label
    FROM labelled, (VALUES (15), (50), (120)) AS tops (top)
    WHERE rank <= top AND top <= (SELECT max(rank) FROM labelled AS own WHERE own.benchmark = labelled.benchmark)
)

SELECT
    benchmark,
    name AS suspects_of_kind,
    count(*) AS suspects,
    count(*) FILTER (label = 'revised') AS revised,
    count(*) FILTER (label = 'removed') AS removed,
    count(*) FILTER (label IN ('consensus', 'verified')) AS kept
FROM grouped
GROUP BY benchmark, name, place
ORDER BY benchmark, place
