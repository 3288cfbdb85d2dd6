/*
title: Clean test items
caption: >-
  The test items with no hit in any corpus, sure or likely.
  To score on these alone: `mathaudit grade LOG --items clean_items.csv`.
schema_version: 1
reads: [hits, problems]
shown_rows: 5
*/
SELECT split, item
FROM problems
ANTI JOIN (FROM hits WHERE is_leak) USING (split, item)
WHERE is_test
ORDER BY split, item
