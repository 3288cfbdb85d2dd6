/*
title: Recall and false alarms by method
caption: >-
  Each probe is a set of documents whose truth is known. Recall counts the known copies in which a method finds the
  right item, given the whole row or its question alone. False alarms count the independent problems in which it finds
  any item. Our scan (mathaudit) was tuned on the even rows of published probes, so judge it by the odd rows: `found`
  and `percent` include both.
schema_version: 1
reads: [trials]
*/
SELECT
    probe,
    if(kind = 'copies', 'recall', 'false alarms') AS measure,
    text,
    method,
    count(*) AS documents,
    count(*) FILTER (counted) AS found,
    round(100 * avg(counted::INTEGER), 2) AS percent,
    round(100 * avg(counted::INTEGER) FILTER (doc % 2 = 0), 2) AS even_percent,
    round(100 * avg(counted::INTEGER) FILTER (doc % 2 = 1), 2) AS odd_percent
FROM (SELECT *, coalesce(right_item, flagged) AS counted FROM trials)
GROUP BY probe, kind, text, method
ORDER BY kind, probe, text DESC, method <> 'mathaudit', method
