# The same workflow on the bundled sample. It needs no network and no mirror.
name: sample
title: the bundled sample
description: Its problems, models & scores are invented, and each fault in them is planted.

mirrors: []

sources:
  sample:
    folder: sample
    licence: MIT
    citation: Written for mathaudit; model-labelled
    files:
      test:
        path: test.jsonl
        sha256: dcefc0cb88c23cd25d1aa6d309135a1f132a75f472de211b3851d696fadfa825
        rows: 28
      train:
        path: train.jsonl
        sha256: 94c45038a1c1135122f293d20ff63758dc0f9b71693f87929c6400a087df375f
        rows: 17
      labels:
        path: labels.jsonl
        sha256: 02d724db04a23f5a1ce23f10f8b6b5228c7bc344e1831527407a586153351d50
        rows: 25
      replies:
        path: replies.jsonl
        sha256: 630681e14d4adf2b0b0ae59b09edf9adca52439eabfb55ca3d9126aac9af762e
        rows: 19
      corpus:
        path: corpus.jsonl
        sha256: 641fdb72a1437b2ebbd0c3945bd9c1be3c9e2c3b83bfd9596653b8f55e3c3618
        rows: 12
      reworded:
        path: reworded.jsonl
        sha256: e362d29c2abe569925b1f40ad259313b745fd3e455cb25d371a2cc4cb92a1cd2
        rows: 8
      independent:
        path: independent.jsonl
        sha256: a12ecc922ffd826a4d83c023ff64e6872393ed3fb60981dd5eb55f8d20fb5485
        rows: 6
      variant_verdicts:
        path: variant_verdicts.csv
        sha256: 6a3042bf6004660d96063bdcfbbfa2644ceffbcac07de86a2c66e5d7b7e126fc
        rows: 420
      twin_replies:
        path: twin_replies.jsonl
        sha256: 8a9ae7ff16d51f2ba8507a3bfd86482890353fe08e16f79167fec3b6e4b4c98b
        rows: 18
      accuracies:
        path: accuracies.csv
        sha256: 9ae67c859b34e8ec3adaf68878852a3e930086de496eb88ff52f67ba6d75a863
        rows: 5
      differences:
        path: differences.csv
        sha256: c262a2ccb501fa69e40e16a6c16ddcf285c48494e5fc9542566be38e101bb07d
        rows: 5
      loglikelihoods:
        path: loglikelihoods.csv
        sha256: bd35aae12857fd620e46b7b52309866ce5b1b9f88a43130270d088ded63da36e
        rows: 5
      models:
        path: models.csv
        sha256: 9661724b1896ff412ae6ff30840a9af62bc30339f0d6669479ad0031cd911ca6
        rows: 5
      candidates:
        path: candidates.jsonl
        sha256: d533da0b1848a0ba8dde0431619faa657c735539ebbb1a764b3a6c4059465592
        rows: 48
      dated_scores:
        path: dated_scores.csv
        sha256: 60d2dfb3767b876da254a0654d4b3dbf3f59bdaae50a83f92f513abb0bfaab5f
        rows: 72

keys:
  splits:
    test: sample/test
    train: sample/train
  labels:
    file: sample/labels
    split: test
  few_shot: true

grading:
  rules: [strict, flexible, inspect]
  logs:
    replies: {file: sample/replies, benchmark: sample, columns: {verifier: score}}

leakage:
  splits:
    test: sample/test
    train: sample/train
  corpora:
    corpus: {file: sample/corpus}
  probes:
    reworded: {file: sample/reworded, kind: copies}
    independent: {file: sample/independent, kind: independent, columns: [story, question]}

robustness:
  models: sample/models
  gap:
    comparisons:
      variants: {logs: [sample/variant_verdicts], loglikelihood: sample/loglikelihoods}
      twin-replies: {logs: [sample/replies], twin: [sample/twin_replies]}
      twin-accuracies:
        accuracies: sample/accuracies
        original_size: 1319
        twin_size: 1205
        loglikelihood: sample/loglikelihoods
        side: drop
      twin-differences: {differences: sample/differences}
  twin:
    original: {file: sample/test}
    sets:
      candidates: {file: sample/candidates}
      drawn: {file: sample/candidates, draw: 14}
  cutoff:
    scores:
      quizzes: {file: sample/dated_scores}
