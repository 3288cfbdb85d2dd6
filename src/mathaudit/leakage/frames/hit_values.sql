SELECT DISTINCT
    kind,
    confidence,
    is_leak,
    kind <> 'related' AS is_copy,
    score BETWEEN 0 AND 1 AS score_in_range,
    0 <= start_offset AND start_offset < end_offset AS has_span
FROM hits
ORDER BY ALL
