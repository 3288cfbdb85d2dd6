SELECT benchmark, model, item, sample, question, gold, correct, outcome, extracted
FROM replies
ORDER BY ALL
