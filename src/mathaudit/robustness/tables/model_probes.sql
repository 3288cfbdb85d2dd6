/*
title: Two probes of memory
caption: >-
  For each model that the audit ran: its log-likelihood of the test items in nats (natural logarithm) a character, and how many
  questions it completed word for word from their first half. A probe that could not be run is empty.
schema_version: 1
reads: [model_probes]
*/
SELECT model, loglikelihood, loglikelihood_items, verbatim, completion_items, why_no_loglikelihood
FROM model_probes
ORDER BY model
