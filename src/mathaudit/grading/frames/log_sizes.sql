SELECT log, replies > 0 AS has_replies
FROM logs
ORDER BY log
