SELECT benchmark, model, rule, item, sample, recorded, correct AS reproduced, gold, grades.extracted AS rule_took
FROM grades
JOIN (SELECT benchmark, model, item, sample, gold FROM replies) USING (benchmark, model, item, sample)
WHERE correct <> recorded AND rule <> 'mathaudit'
ORDER BY ALL
LIMIT 12
