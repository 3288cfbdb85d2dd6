-- In hundredths, since sums of doubles are not exact.
SELECT
    benchmark,
    model,
    round(100 * (mathaudit + items_dropped + key_revised - revised))::BIGINT AS short_of_ours,
    round(100 * (revised + cut_off + empty + no_answer + wrong + not_judged - 100))::BIGINT AS short_of_all
FROM revised_points
ORDER BY ALL
