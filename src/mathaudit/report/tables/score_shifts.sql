/*
title: How each change moves each score
caption: >-
  A model's percentage by our grader (mathaudit), its percentage with one thing changed, and the shift in points
  with its 95% interval. The change is to take the log's recorded verdicts, another rule that fits the replies,
  the labels' revised key, or only the items that did not leak. Kept are the items that the change leaves in. A
  shift is between the percentages as printed; its interval is for other items like these.
schema_version: 1
reads: [replies, grades, recorded]
optional: [relabelled, hits, problems]
shown_rows: 200
*/
-- `theirs` is null for a reply whose item the change leaves out.
WITH verdicts AS (
    SELECT benchmark, 'recorded' AS change, score AS name, model, item, replies.correct AS ours, recorded.correct AS theirs
    FROM recorded
    JOIN replies USING (benchmark, model, item, sample)

    UNION ALL
    SELECT benchmark, 'rule', rule, model, item, replies.correct, grades.correct
    FROM grades
    JOIN replies USING (benchmark, model, item, sample)
    SEMI JOIN (FROM ({{ query_of("rule_fit") }}) WHERE NOT mismatch) USING (benchmark, rule, model)

    {% if "relabelled" in reads %}
    UNION ALL
    SELECT benchmark, 'revised key', NULL, model, item, correct, correct_on_label
    FROM relabelled
    JOIN replies USING (benchmark, model, item, sample)
    {% endif %}

    {% if "hits" in reads %}
    UNION ALL
    SELECT benchmark, 'without leaks', NULL, model, item, correct, if(leaked, NULL, correct)
    FROM replies
    LEFT JOIN (
        SELECT digest AS question, bool_or((split, item) IN (SELECT (split, item) FROM hits WHERE is_leak)) AS leaked
        FROM problems
        WHERE is_test
        GROUP BY digest
    ) USING (question)
    -- An item that the scan did not look for is not known to be clean.
    QUALIFY bool_and(leaked IS NOT NULL) OVER (PARTITION BY benchmark, model)
    {% endif %}
),

-- An item's samples share its weight. A decimal's sum, unlike a double's, is the same in any order.
by_item AS (
    SELECT
        benchmark, change, name, model, item,
        avg(ours::INT)::DECIMAL(18, 12) AS ours,
        avg(theirs::INT)::DECIMAL(18, 12) AS theirs
    FROM verdicts
    GROUP BY ALL
),

means AS (
    SELECT
        *,
        count(*) OVER run AS items,
        count(theirs) OVER run AS kept,
        sum(ours) OVER run / items AS before,
        sum(theirs) OVER run / kept AS after
    FROM by_item
    WINDOW run AS (PARTITION BY benchmark, change, name, model)
),

-- The delta method, with the spread of two more items that differ, since few items may.
shifts AS (
    SELECT
        benchmark, change, name, model, items, kept,
        round(100 * before, 2)::DECIMAL(9, 2) AS mathaudit,
        round(100 * after, 2)::DECIMAL(9, 2) AS changed,
        sum(pow(coalesce(theirs - after, 0) * items / kept - (ours - before), 2)::DECIMAL(28, 12)) AS squares,
        round(195.9963984540054 * sqrt(squares + 2 * pow(items / kept, 2)) / items, 2)::DECIMAL(9, 2) AS margin
    FROM means
    WHERE kept > 0
    GROUP BY benchmark, change, name, model, items, kept, before, after
)

SELECT
    benchmark, change, name, model, items, kept,
    mathaudit::DOUBLE AS mathaudit,
    changed::DOUBLE AS changed,
    (shifts.changed - shifts.mathaudit)::DOUBLE AS shift,
    greatest(shifts.changed - shifts.mathaudit - margin, -100)::DOUBLE AS low,
    least(shifts.changed - shifts.mathaudit + margin, 100)::DOUBLE AS high
FROM shifts
ORDER BY benchmark, change, name, model
