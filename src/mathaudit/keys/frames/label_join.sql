SELECT
    split,
    (SELECT count(*) FROM items WHERE split = pins.split) AS items,
    (SELECT count(*) FROM labels WHERE split = pins.split) AS labelled_items,
    (SELECT count(DISTINCT label_row) FROM labels WHERE split = pins.split) AS joined_rows,
    coalesce(pins.rows, (SELECT max(label_row) + 1 FROM labels)) AS pinned_rows
FROM pins
WHERE data = 'labels'
