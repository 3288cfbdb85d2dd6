/*
title: Findings
caption: >-
  Likely faults that true equations hide: the key prints one number where another belongs. The corrected answer
  is what its own steps give with that number put right. The last column repeats that of “Faulty keys”.
schema_version: 2
reads: [findings, standings]
*/
SELECT
    split,
    item,
    step,
    kind,
    shown_printed AS printed,
    shown_expected AS expected,
    shown_answer AS corrected_answer,
    effect AS answer_if_corrected
FROM findings
JOIN standings USING (split, item)
ORDER BY ALL
