/*
title: Answer forms
caption: How the keys write their answer.
schema_version: 1
reads: [classes]
*/
SELECT split, answer_form AS form, count(*) AS items, arg_min(answer, item) AS first_example
FROM classes
GROUP BY split, form
ORDER BY split, items DESC, form
