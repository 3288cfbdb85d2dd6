-- Label rows that do not pair off with exactly one item.
WITH
    copies AS (SELECT question, min(label_row) AS first_row FROM label_rows GROUP BY question),
    matches AS (
        SELECT label_row, count(item) AS matched
        FROM label_rows
        LEFT JOIN items USING (question)
        GROUP BY label_row
    )

SELECT
    place,
    CASE
        WHEN label_row > first_row THEN 'repeats the question of an earlier row'
        WHEN matched = 0 THEN 'has a question that no item has'
        ELSE format('has a question that {} items share', matched)
    END
FROM label_rows
JOIN copies USING (question)
JOIN matches USING (label_row)
WHERE label_row > first_row OR matched <> 1
ORDER BY label_row
