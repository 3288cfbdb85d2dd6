-- The items that the page holds: those that a reader is likeliest to look for, within limits of size.
CREATE TABLE chosen AS
WITH concerns AS (
    SELECT split, item, min(concern) AS concern
    FROM (
        SELECT split, item, 0 AS concern FROM standings WHERE faulty
        UNION ALL SELECT split, item, 1 FROM labels WHERE label IN ('revised', 'removed')
        UNION ALL SELECT split, item, if(kind = 'doubtful', 3, 1) FROM doubted
        UNION ALL SELECT split, item, if(counts_as = 'no leak', 3, 2) FROM pairs
        UNION ALL SELECT doc_split, doc, 3 FROM pairs
        UNION ALL SELECT split, item, 3 FROM quoted
    )
    GROUP BY ALL
),

ranked AS (
    SELECT split, item, coalesce(concerns.concern, 4) AS concern, split <> 'test' AS is_later
    FROM known
    LEFT JOIN concerns USING (split, item)
    ORDER BY 3, is_later, split, item
    LIMIT getvariable('most_items')
),

sized AS (
    SELECT
        split,
        item,
        only_in,
        cut(coalesce(question, ''), getvariable('longest')) AS question,
        cut(coalesce(solution, ''), getvariable('longest')) AS solution,
        row_number() OVER queue AS place,
        -- An item that is held only because some evidence names it is listed among the rest.
        row_number() OVER (ORDER BY least(concern, 3), is_later, split, item) AS listed,
        sum(
            least(length(coalesce(known.question, '')), getvariable('longest'))
            + least(length(coalesce(known.solution, '')), getvariable('longest'))
        ) OVER queue AS characters
    FROM ranked
    JOIN known USING (split, item)
    WINDOW queue AS (ORDER BY concern, is_later, split, item)
)

FROM sized
WHERE characters <= getvariable('most_item_bytes');
