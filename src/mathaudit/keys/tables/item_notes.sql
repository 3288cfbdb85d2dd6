/*
title: Notes on whole items
caption: Weak signs that make no item faulty, such as a repeated question or two equal options that are both wrong.
schema_version: 1
reads: [item_remarks]
*/
SELECT DISTINCT split, item, kind, same_question_as
FROM item_remarks
WHERE NOT is_fault
ORDER BY ALL
