WITH pairs AS (
    SELECT
        corpus,
        doc,
        split,
        item,
        bool_or(is_leak) AS is_leak,
        bool_or(by_13_gram) AS by_13_gram,
        bool_or(by_8_gram) AS by_8_gram
    FROM hits
    GROUP BY ALL
),

flagged AS (
    SELECT corpus, doc, split, item, list(method) AS methods
    FROM flags
    GROUP BY ALL
)

SELECT
    count(*) FILTER (problems.item IS NULL) AS unknown_items,
    count(*) FILTER (documents IS NULL OR doc NOT BETWEEN 0 AND documents + unread - 1) AS unknown_docs,
    count(*) FILTER (
        coalesce(is_leak, false) <> coalesce('mathaudit' IN methods, false)
        OR by_13_gram <> coalesce('13-gram' IN methods, false)
        OR by_8_gram <> coalesce('8-gram' IN methods, false)
    ) AS disagreements
FROM pairs
FULL JOIN flagged USING (corpus, doc, split, item)
LEFT JOIN problems USING (split, item)
LEFT JOIN scans USING (corpus, split)
