-- A row for each chosen item, as the page's script reads it. Offsets count code points.
WITH marks AS (
    SELECT
        place,
        list(
            json_array(start_offset, end_offset, verdict, left(shown, 80) || if(length(shown) > 80, '…', ''))
            ORDER BY step
        ) AS steps
    FROM chosen
    JOIN full_steps USING (split, item)
    WHERE end_offset <= getvariable('longest')
    GROUP BY place
),

faults AS (
    SELECT
        place,
        list(json_array(kind, left(printed, 400), left(reason, 400)) ORDER BY step, kind, reason) AS faults
    FROM chosen
    JOIN corrections USING (split, item)
    GROUP BY place
)

SELECT json_object(
    'split', split,
    'item', item,
    'class', class,
    'label', label,
    'revised', if(label = 'revised', label_answer, NULL),
    'question', left(coalesce(question, ''), getvariable('longest')),
    'solution', left(coalesce(solution, ''), getvariable('longest')),
    'cut', coalesce(greatest(length(question), length(solution)) > getvariable('longest'), false),
    'steps', coalesce(steps, []),
    'faults', coalesce(faults, [])
)
FROM chosen
JOIN items USING (split, item)
JOIN full_classes USING (split, item)
LEFT JOIN marks USING (place)
LEFT JOIN faults USING (place)
ORDER BY place
