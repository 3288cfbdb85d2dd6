/*
title: Candidates drawn as a matched subset
caption: The rows of the candidates' file that were drawn. The tests above are of these alone.
schema_version: 1
reads: [twin_draws]
shown_rows: 10
*/
SELECT twin, item FROM twin_draws ORDER BY twin, item
