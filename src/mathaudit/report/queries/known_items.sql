-- The keys, the scan and the logs each number their own items. Here an item gets one name: a split and a number.
CREATE MACRO plain(text) AS trim(regexp_replace(coalesce(text, ''), '\s+', ' ', 'g'));
CREATE MACRO cut(text, longest) AS if(length(text) > longest, left(text, longest) || '…', text);

-- The scan may give a split's name to another file than the keys do.
CREATE TABLE scanned AS
SELECT
    problems.split AS scan_split,
    item,
    items.item IS NOT NULL AND (
        contains(plain(items.question), plain(problems.question))
        OR contains(plain(problems.question), plain(items.question))
    ) AS has_key,
    if(has_key OR items.item IS NULL, problems.split, problems.split || ' (scan)') AS split
FROM problems
LEFT JOIN items USING (split, item);

CREATE VIEW published AS
SELECT split, item, question, solution, NULL::TEXT AS only_in FROM items
UNION ALL
SELECT scanned.split, scanned.item, question, solution, 'the scan'
FROM scanned
JOIN problems ON problems.split = scan_split AND problems.item = scanned.item
WHERE NOT has_key;

-- `digest` is a reply's `question`. A suspect may lie beyond the questions that were kept.
CREATE TABLE asked AS
SELECT benchmark, item AS log_item, question AS digest, gold, min(text) AS text
FROM questions
GROUP BY ALL
UNION ALL
SELECT benchmark, item, NULL, gold, question
FROM suspects ANTI JOIN questions USING (benchmark, item)
WHERE split IS NULL;

-- A logged item is the one with its question, or the one with its number whose question its prompt holds.
-- If it has no question, its number decides, provided that this mostly gives the same answer.
CREATE TABLE logged AS
WITH unasked AS (
    SELECT asked.*, split, item, replace(gold, ',', '') IS NOT DISTINCT FROM replace(answer, ',', '') AS agrees
    FROM asked
    JOIN full_classes ON item = log_item
    WHERE plain(text) = ''
),

matches AS (
    SELECT asked.*, split, item
    FROM asked
    JOIN published ON plain(question) = plain(text)
    WHERE plain(text) <> ''
    UNION ALL
    SELECT asked.*, split, item
    FROM asked
    JOIN published ON item = log_item
    WHERE plain(question) <> '' AND contains(plain(text), plain(question))
    UNION ALL
    SELECT * EXCLUDE (agrees)
    FROM unasked
    QUALIFY 2 * count(*) FILTER (agrees) OVER (PARTITION BY benchmark, split)
        > (SELECT count(*) FROM asked WHERE asked.benchmark = unasked.benchmark)
),

candidates AS (
    SELECT *, true AS is_published FROM matches
    UNION ALL
    SELECT *, benchmark || if(benchmark IN (SELECT split FROM published), ' (logs)', ''), log_item, false
    FROM asked
)

FROM candidates
QUALIFY row_number() OVER (
    PARTITION BY benchmark, log_item, digest, gold
    ORDER BY NOT is_published, item <> log_item, split <> 'test', split, item
) = 1;

-- Of a question's prompts, the shortest has least besides it.
CREATE VIEW known AS
FROM published
UNION ALL (
    SELECT split, item, text, gold, 'the logs'
    FROM logged
    WHERE NOT is_published
    QUALIFY row_number() OVER (PARTITION BY split, item ORDER BY text = '', length(text), text, gold) = 1
);

-- A document is an item too if the corpus is a split: it then has the item's number and text.
CREATE TABLE listed_pairs AS FROM pair_texts;
CREATE TABLE pairs AS
SELECT
    listed_pairs.rowid AS place,
    listed_pairs.* REPLACE (scanned.split AS split),
    twin.split AS doc_split
FROM listed_pairs
JOIN scanned ON scan_split = listed_pairs.split AND scanned.item = listed_pairs.item
LEFT JOIN published AS twin
    ON twin.item = doc
    AND (twin.split, twin.item) <> (scanned.split, scanned.item)
    AND contains(plain(concat_ws(' ', twin.question, twin.solution)), trim(plain(doc_text), '… '))
QUALIFY row_number() OVER (PARTITION BY place ORDER BY twin.split <> corpus, twin.split) = 1;

CREATE TABLE doubted AS
SELECT
    suspects.* REPLACE (
        coalesce(suspects.split, logged.split) AS split, coalesce(key_item, logged.item) AS item
    )
FROM (FROM suspects ORDER BY rank, benchmark LIMIT getvariable('most_suspects')) AS suspects
LEFT JOIN logged ON suspects.split IS NULL AND logged.benchmark = suspects.benchmark AND log_item = suspects.item
QUALIFY row_number() OVER (
    PARTITION BY suspects.benchmark, rank ORDER BY logged.gold <> suspects.gold, logged.split, logged.item
) = 1;
