/*
title: Step verdicts, by the conservative reader
caption: >-
  Every step that this reader sees, by its verdict. It sees only bare arithmetic, and so little of a key in LaTeX.
schema_version: 1
reads: [steps]
full:
  title: Step verdicts, by the full reader
  caption: >-
    Every step, by its verdict. An annotation is a calculator's note, and prose is any other equation. A refused step
    is an annotation that cannot be computed; an unread one could not be decided, and is neither right nor wrong.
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
