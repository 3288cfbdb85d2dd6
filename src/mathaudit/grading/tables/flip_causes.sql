/*
title: Flips by cause
caption: >-
  A flip is a verdict that differs from our grader's. The rule took other text for the answer (extraction), could not
  read the text it took (parsing), or judged the same answer otherwise (comparison). A mismatch is a rule that looks
  for a form of answer which a model's replies lack. Those rows come last, and are no grader's errors.
schema_version: 2
reads: [grades, replies]
*/
SELECT
    benchmark,
    rule,
    cause,
    count(*) AS flips,
    count(*) FILTER (NOT correct) AS only_we_accept,
    count(*) FILTER (correct) AS only_rule_accepts,
    mismatch
FROM grades
JOIN ({{ query_of('rule_fit') }}) AS fit USING (benchmark, rule, model)
WHERE cause IS NOT NULL
GROUP BY benchmark, rule, cause, mismatch
ORDER BY benchmark, mismatch, rule, cause
