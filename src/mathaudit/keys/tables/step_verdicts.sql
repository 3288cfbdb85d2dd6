/*
title: Step verdicts
caption: Every annotation and prose equation, by the conservative reader's verdict.
schema_version: 1
reads: [steps]
full:
  caption: Every annotation and prose equation, by the full reader's verdict.
  reads: [full_steps]
*/
SELECT
    split,
    kind,
    count(*) AS steps,
    count(*) FILTER (verdict = 'EXACT') AS exact,
    count(*) FILTER (verdict = 'ROUNDED') AS rounded,
    count(*) FILTER (verdict = 'WRONG') AS wrong,
    count(*) FILTER (verdict = 'REFUSED') AS refused,
    count(*) FILTER (verdict = 'UNREAD') AS unread
FROM {{ prefix }}steps
GROUP BY split, kind
ORDER BY split, kind
