/*
title: The difficulty of the variants used
caption: >-
  Means for a worked solution, of the originals and of the variants behind each gap. A long multiplication has
  two factors of two or more significant digits, and `digits` are those of every operand and result.
  `answer_rises` is the percent of changed answers that are larger. Models with the same figures share a row.
schema_version: 1
reads: [variant_difficulty]
*/
SELECT
    comparison, kind, count(*) AS models, measured_items, round(answer_rises, 1) AS answer_rises,
    round(COLUMNS('^(original|variant)_.*'), 3) AS '\0'
FROM variant_difficulty
GROUP BY ALL
ORDER BY ALL
