-- A row for each chosen item, as the page's script reads it, without what it lacks. Offsets count code points.
WITH marks AS (
    SELECT
        place,
        list(json_array(start_offset, end_offset, verdict, cut(coalesce(fault, shown), 120)) ORDER BY step) AS steps
    FROM chosen
    JOIN full_steps USING (split, item)
    WHERE end_offset <= getvariable('longest')
    GROUP BY place
),

faults AS (
    SELECT
        place,
        list(
            json_array(
                kind, cut(printed, 400), cut(suggested, 400), cut(reason, 400), start_offset,
                if(end_offset <= getvariable('longest'), end_offset, NULL)
            )
            ORDER BY step, kind, reason, start_offset
        ) AS faults
    FROM (
        SELECT split, item, step, kind, printed, suggested, reason, start_offset, end_offset FROM corrections
        UNION ALL BY NAME
        SELECT split, item, kind, reason FROM item_remarks WHERE is_fault
    )
    JOIN chosen USING (split, item)
    GROUP BY place
),

numbers AS (
    SELECT split, item, list(benchmark || ' ' || log_item ORDER BY benchmark, log_item) AS logged
    FROM (SELECT DISTINCT split, item, benchmark, log_item FROM logged WHERE is_published)
    GROUP BY split, item
)

SELECT
    listed,
    json_merge_patch('{}', json_object(
        'split', split,
        'item', item,
        'onlyIn', only_in,
        'logged', logged,
        'class', class,
        'label', label,
        'revised', if(label = 'revised', label_answer, NULL),
        'question', question,
        'solution', solution,
        'cut', nullif(greatest(length(question), length(solution)) > getvariable('longest'), false),
        'steps', steps,
        'faults', faults
    ))
FROM chosen
LEFT JOIN full_classes USING (split, item)
LEFT JOIN labels USING (split, item)
LEFT JOIN numbers USING (split, item)
LEFT JOIN marks USING (place)
LEFT JOIN faults USING (place)
ORDER BY place
