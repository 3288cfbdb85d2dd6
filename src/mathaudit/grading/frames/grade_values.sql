SELECT DISTINCT rule, outcome, cause, correct, outcome = 'correct' AS outcome_is_correct
FROM grades
ORDER BY ALL
