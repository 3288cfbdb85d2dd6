/*
title: Warnings on the gaps
caption: >-
  What was left out, and scores that come from different procedures.
schema_version: 1
reads: [gap_warnings]
*/
SELECT comparison, warning
FROM gap_warnings
ORDER BY comparison, warning
