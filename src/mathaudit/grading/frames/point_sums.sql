-- In hundredths, since sums of doubles are not exact.
SELECT
    benchmark,
    model,
    score,
    coalesce(
        round(100 * (
            recorded + not_extracted + not_accepted + cause_unknown + wrongly_credited + not_confirmed + unscored
            - mathaudit
        )),
        0
    )::BIGINT AS short_of_ours,
    round(100 * (mathaudit + cut_off + empty + no_answer + wrong + not_judged - 100))::BIGINT AS short_of_all
FROM points
ORDER BY ALL
