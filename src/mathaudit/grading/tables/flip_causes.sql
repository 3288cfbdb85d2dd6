/*
title: Flips by cause
caption: >-
  A flip is a verdict that differs from our grader's. The rule took other text for the answer (extraction),
  could not read the text it took (parsing), or judged the same answer otherwise (comparison).
schema_version: 1
reads: [grades]
*/
SELECT
    benchmark,
    rule,
    cause,
    count(*) AS flips,
    count(*) FILTER (NOT correct) AS only_we_accept,
    count(*) FILTER (correct) AS only_rule_accepts
FROM grades
WHERE cause IS NOT NULL
GROUP BY benchmark, rule, cause
ORDER BY benchmark, rule, cause
