# The audit of MATH: MATH-500, a sample of the train split, and logs of level 5.
name: math
title: MATH
description: >-
  This audit covers parts of MATH. Its test items are MATH-500, a sample of the test split, and its train items are a
  sample of the train split. The models' replies are to MATH-L5, from the hardest level of the test split. It shares
  only some items with MATH-500, numbers them in its own way, and has keys as the logs give them.

sources:
  math500:
    url: https://raw.githubusercontent.com/hkust-nlp/simpleRL-reason/{revision}/{path}
    revision: cf1c7858bfc145a27aa733e75d930d34f0d318a6
    licence: MIT
    citation: Hendrycks et al. 2021, arXiv 2103.03874; the subset of Lightman et al. 2023, arXiv 2305.20050
    files:
      test:
        path: examples/simplelr_math_eval/data/math500/test.jsonl
        sha256: 35dc41080a3680858b27fa7e0533d2d547825316fc5dafe5d316f4ccc5a06132
        rows: 500

  math-train-sample:
    url: https://raw.githubusercontent.com/GAIR-NLP/benbench/{revision}/{path}
    revision: 8cbb7fd341f0efe840ed5d9b148b87287362d9e9
    licence: MIT (MATH); the copy states none
    citation: Hendrycks et al. 2021, arXiv 2103.03874
    files:
      train:
        path: src/data/original/orgn-MATH-train.jsonl
        sha256: f87c6f4c96d68c1f8c99931c3d4e3ce2875a236747a96fddba229a6d76bd2be9
        rows: 3000

  zeroeval:
    url: https://raw.githubusercontent.com/WildEval/ZeroEval/{revision}/{path}
    revision: 8c1485edf12c6efb5f69135a562927c5ad484059
    licence: Apache-2.0
    citation: Lin 2024, ZeroEval, github.com/WildEval/ZeroEval
    files:
      claude:
        path: result_dirs/math-l5/claude-3-5-sonnet-20241022.json
        sha256: 61c0070e68a007e8f80f5c280a5444f2bb4f6e906d83db5122847a3f0015afb3
        rows: 721
      deepseek:
        path: result_dirs/math-l5/deepseek-v2.5-0908.json
        sha256: 11f2a1c7599c632bab24ddb04907ecba3bdc5bbd24973bd4e3896ecc5b6c88d2
        rows: 721
      gemini:
        path: result_dirs/math-l5/gemini-1.5-pro-exp-0827.json
        sha256: 4dc6167e227b9b0bd7c478c304586046677875c8af9756468d87463c1b81467a
        rows: 721
      gemma-9b:
        path: result_dirs/math-l5/gemma-2-9b-it.json
        sha256: 5d93441ca6653c9c41af9e5b07cd6be48d4a311825083a6d10ccfb34ade34a80
        rows: 721
      gpt-4o:
        path: result_dirs/math-l5/gpt-4o-2024-08-06.json
        sha256: 2deb8ca2007e2195b8ba6cdb1089097ccb88d901facc554d185a262cb4de4d13
        rows: 721
      grok:
        path: result_dirs/math-l5/grok-2-1212.json
        sha256: 181c36993031c4b666679057256784f6c2f3e5a7311566604bf9558f0a915691
        rows: 721
      llama-8b:
        path: result_dirs/math-l5/Meta-Llama-3.1-8B-Instruct.json
        sha256: 891f1ebeaee41a82972fbe1944fc3cd808e8e6beedf6314f34550ea42e4f2e5d
        rows: 721
      mistral-large:
        path: result_dirs/math-l5/Mistral-Large-2.json
        sha256: 6c2561cd14bc9bd10718346af478ba9ffa6d8582f3ddd30fa95157bbcebd5817
        rows: 721
      o1-mini:
        path: result_dirs/math-l5/o1-mini-2024-09-12.json
        sha256: 08594fb7ae132f9275860a1c63d6adb5c3c58d51e70e33e56c3324eace167a6a
        rows: 721
      qwen-32b:
        path: result_dirs/math-l5/Qwen2.5-32B-Instruct.json
        sha256: 53f875907b9cffcbfe0b94300e782ac288ae4e9966733a8e8cf58109532c6419
        rows: 721
      qwen-72b:
        path: result_dirs/math-l5/Qwen2.5-72B-Instruct.json
        sha256: 490efd4164c69d98933dc0f1b1303ed4890237d0b0b2593bf20c1bf0d477b892
        rows: 721
      qwen-7b:
        path: result_dirs/math-l5/Qwen2-7B-Instruct.json
        sha256: 382489a0c6e1235c49442b8eba7ab7d224e7348730ee553751509505fe35ea73
        rows: 721
      scores:
        path: result_dirs/math-l5.summary.json
        sha256: 88d590dbea57952418d09de9a37f46a89fbae95f8b0bd166ec3f5cb464dd3eac
        rows: 43

keys:
  splits:
    test: math500/test
    train: math-train-sample/train
  columns:
    question: problem
    answer: solution

grading:
  rules: [minerva, math-verify]
  logs:
    claude: {file: zeroeval/claude, benchmark: MATH-L5}
    deepseek: {file: zeroeval/deepseek, benchmark: MATH-L5}
    gemini: {file: zeroeval/gemini, benchmark: MATH-L5}
    gemma-9b: {file: zeroeval/gemma-9b, benchmark: MATH-L5}
    gpt-4o: {file: zeroeval/gpt-4o, benchmark: MATH-L5}
    grok: {file: zeroeval/grok, benchmark: MATH-L5}
    llama-8b: {file: zeroeval/llama-8b, benchmark: MATH-L5}
    mistral-large: {file: zeroeval/mistral-large, benchmark: MATH-L5}
    o1-mini: {file: zeroeval/o1-mini, benchmark: MATH-L5}
    qwen-32b: {file: zeroeval/qwen-32b, benchmark: MATH-L5}
    qwen-72b: {file: zeroeval/qwen-72b, benchmark: MATH-L5}
    qwen-7b: {file: zeroeval/qwen-7b, benchmark: MATH-L5}
  leaderboards:
    - {file: zeroeval/scores, benchmark: MATH-L5, model_column: Model, percent_column: Acc}

leakage:
  splits:
    test: math500/test
  columns:
    question: problem
    answer: solution
  corpora:
    train: {file: math-train-sample/train, columns: [problem, solution]}
