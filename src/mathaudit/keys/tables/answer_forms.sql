/*
title: Answer forms
caption: >-
  The form of each key's answer, as the full reader finds it. Plain is a whole number, and commas is one with
  separators. A fraction may be in LaTeX. Other is any answer that is no bare number, such as a formula.
schema_version: 2
reads: [full_classes]
*/
SELECT split, answer_form AS form, count(*) AS items, arg_min(answer, item) AS first_example
FROM full_classes
GROUP BY split, form
ORDER BY split, items DESC, form
