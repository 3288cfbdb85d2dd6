SELECT split, item, step, witness, exact
FROM steps
WHERE verdict = 'WRONG'
ORDER BY split, item, step
