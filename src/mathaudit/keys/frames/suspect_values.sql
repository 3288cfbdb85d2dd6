SELECT
    kind,
    rank,
    row_number() OVER (PARTITION BY benchmark ORDER BY rank) AS place,
    kind = 'doubtful' OR benchmark IN (SELECT benchmark FROM voters WHERE warning IS NULL) AS may_accuse
FROM suspects
