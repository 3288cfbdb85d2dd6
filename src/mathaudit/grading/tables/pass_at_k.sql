/*
title: Pass@k
caption: >-
  The chance, in percent, that one of k replies to an item (samples) is right, by the unbiased estimator of Chen et
  al. 2021. Each row counts the items with at least k samples.
schema_version: 1
reads: [replies]
*/
WITH tallies AS (
    SELECT benchmark, model, count(*) AS n, count(*) FILTER (correct) AS c
    FROM replies
    GROUP BY benchmark, model, item
),

sizes AS (
    SELECT benchmark, model, unnest(list_distinct([1, 2, 4, 5, 8, 10, 16, 32, 64, 100, 128, 256, max(n)])) AS k
    FROM tallies
    GROUP BY benchmark, model
    HAVING max(n) > 1
),

chances AS (
    SELECT
        benchmark,
        model,
        k,
        1 - list_product(list_transform(range(k), lambda i: greatest(n - c - i, 0) / (n - i))) AS chance
    FROM tallies
    JOIN sizes USING (benchmark, model)
    WHERE k <= n
)

-- Decimals, since a sum of floats depends on its order.
SELECT
    benchmark,
    model,
    k,
    count(*) AS items,
    round(100 * sum(chance::DECIMAL(18, 15))::DOUBLE / count(*), 2) AS percent
FROM chances
GROUP BY benchmark, model, k
ORDER BY benchmark, model, k
