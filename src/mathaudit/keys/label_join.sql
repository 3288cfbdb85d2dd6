-- The labelled set leaves out the items that it removed.
SELECT split, item, coalesce(label, 'removed'), label_row, label_answer
FROM items
LEFT JOIN label_rows USING (question)
ORDER BY item
