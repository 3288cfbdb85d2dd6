-- The replies that the page holds. A log's own verdict counts as one more rule's.
CREATE MACRO logs_own(score) AS
'the log' || if(score = 'recorded', '', ' (' || regexp_replace(score, '^recorded:', '') || ')');

-- Where our copy of a log's rule flips too, the log's flip is that one again.
CREATE TABLE flip_counts AS
WITH rules_flips AS (FROM grades WHERE cause IS NOT NULL),

flips AS (
    SELECT benchmark, model, rule, correct, cause FROM rules_flips
    UNION ALL
    SELECT benchmark, model, logs_own(rule), correct, step
    FROM (SELECT * RENAME (score AS rule) FROM recorded WHERE step IS NOT NULL)
    ANTI JOIN rules_flips USING (benchmark, model, item, sample, rule)
)

SELECT benchmark, model, rule, correct, cause, coalesce(mismatch, false) AS mismatch, count(*) AS flips
FROM flips
LEFT JOIN rule_fit USING (benchmark, model, rule)
GROUP BY ALL;

-- A log's verdict is left out where our copy of its rule gives the same.
-- `turn` numbers the flips of a kind, by the lot that drew them from their log.
CREATE TABLE readings AS
WITH named AS (
    SELECT quotes.*, if(is_recorded, logs_own(reader), reader) AS rule
    FROM quotes
    QUALIFY NOT is_recorded OR count(*) OVER (PARTITION BY benchmark, model, item, sample, reader, correct) = 1
)

SELECT
    named.*,
    coalesce(mismatch, false) AS is_mismatch,
    row_number() OVER (
        PARTITION BY benchmark, model, rule, correct, cause ORDER BY sha256(item || ' ' || sample)
    ) AS turn,
    cause IS NOT NULL AND (NOT is_mismatch OR turn <= getvariable('most_mismatches')) AS is_listed
FROM named
LEFT JOIN rule_fit USING (benchmark, model, rule);

-- Every kind of flip has one reply before any has two.
CREATE TABLE quoted AS
WITH gathered AS (
    SELECT
        benchmark, model, item, sample, text,
        min(turn) FILTER (is_listed) AS first_turn,
        to_json(list(
            json_array(
                rule, correct, outcome, extracted, cause, start_offset, end_offset, is_mismatch, is_listed
            )
            ORDER BY rule <> 'mathaudit', is_recorded, rule
        )) AS readings
    FROM readings
    GROUP BY benchmark, model, item, sample, text
    HAVING first_turn IS NOT NULL
),

placed AS (
    SELECT
        first_turn, gathered.benchmark, model, log_item, sample, split, logged.item,
        json_object(
            'benchmark', gathered.benchmark, 'model', model, 'logged', log_item, 'sample', sample,
            'split', split, 'item', logged.item, 'gold', cut(logged.gold, 400),
            'text', gathered.text, 'readings', readings
        )::TEXT AS reply
    FROM gathered
    JOIN replies USING (benchmark, model, item, sample)
    JOIN logged
        ON logged.benchmark = gathered.benchmark AND log_item = gathered.item
        AND digest IS NOT DISTINCT FROM replies.question AND logged.gold = replies.gold
)

-- The page spells a character outside ASCII, or one that markup uses, in six bytes.
FROM placed
QUALIFY sum(length(reply) + 5 * length(regexp_replace(reply, '[ -%(-;=?-~]', '', 'g')))
    OVER (ORDER BY first_turn, benchmark, model, log_item, sample) <= getvariable('most_reply_bytes');
