-- The items that the page holds: those that a reader is likeliest to look for, within limits of size.
CREATE TABLE IF NOT EXISTS labels (split TEXT, item BIGINT, label TEXT, label_answer TEXT);
CREATE TABLE IF NOT EXISTS pair_texts (split TEXT, item BIGINT, counts_as TEXT);

CREATE TABLE chosen AS
WITH ranked AS (
    SELECT
        split,
        item,
        label,
        label_answer,
        CASE
            WHEN faulty THEN 0
            WHEN label IN ('revised', 'removed') THEN 1
            WHEN (split, item) IN (SELECT (split, item) FROM pair_texts WHERE counts_as <> 'no leak') THEN 2
            ELSE 3
        END AS concern
    FROM standings
    LEFT JOIN labels USING (split, item)
    ORDER BY concern, split <> 'test', split, item
    LIMIT getvariable('most_items')
),

sized AS (
    SELECT
        ranked.*,
        row_number() OVER queue AS place,
        sum(
            least(length(coalesce(question, '')), getvariable('longest'))
            + least(length(coalesce(solution, '')), getvariable('longest'))
        ) OVER queue AS characters
    FROM ranked
    JOIN items USING (split, item)
    WINDOW queue AS (ORDER BY concern, split <> 'test', split, item)
)

FROM sized
WHERE characters <= getvariable('most_characters');
