/*
title: Findings on whole items
caption: >-
  Faults that lie in no single step: an equation, option or solution at odds with the gold, a gold that cannot be
  graded, a question that asks for no answer, or a question that an earlier item of the split answers differently.
schema_version: 1
reads: [item_remarks]
*/
SELECT DISTINCT split, item, kind, same_question_as
FROM item_remarks
WHERE is_fault
ORDER BY ALL
