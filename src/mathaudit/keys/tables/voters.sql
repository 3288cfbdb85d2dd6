/*
title: The models that judge the keys
caption: >-
  Accuracy is over the replies that give an answer, so it can exceed the model's score. Half a right and half a wrong
  answer are added, to keep it from 0 and 100. A model counts as less than
  one vote if others make its very mistakes, and as up to two with many replies to each item.
schema_version: 1
reads: [voters]
*/
SELECT benchmark, model, round(100 * accuracy, 1) AS percent_right, votes
FROM voters
ORDER BY benchmark, accuracy DESC, model
