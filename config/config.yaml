# The audit of GSM8K. docs/configuration.md describes every key.
name: gsm8k
title: GSM8K

mirrors:
  - ../shared/mirror

sources:
  gsm8k:
    url: https://raw.githubusercontent.com/openai/grade-school-math/{revision}/{path}
    revision: 3101c7d5072418e28b9008a6636bde82a006892c
    licence: MIT
    citation: Cobbe et al. 2021, arXiv 2110.14168
    files:
      test:
        path: grade_school_math/data/test.jsonl
        sha256: 3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14
        rows: 1319
      train:
        path: grade_school_math/data/train.jsonl
        sha256: 17f347dc51477c50d4efb83959dbb7c56297aba886e5544ee2aaed3024813465
        rows: 7473

  gsm8k-platinum:
    hub: madrylab/gsm8k-platinum
    revision: e762492455a1cf7967de89f05b6bef72fc713b66
    licence: MIT on the card; labels reported elsewhere as CC-BY-SA-4.0
    citation: Vendrow, Vendrow, Beery and Madry 2025, arXiv 2502.03461
    files:
      test:
        config: main
        split: test
        # The hash is that of the rows as JSON lines, not of the Hub's Parquet.
        path: main/test.jsonl
        sha256: a55ad619d3189656a8da0672f92e43f4cf8c115deb51f25de6e258068a2c555c
        rows: 1209

keys:
  splits:
    test: gsm8k/test
    train: gsm8k/train
  labels:
    file: gsm8k-platinum/test
    split: test
  few_shot: true
