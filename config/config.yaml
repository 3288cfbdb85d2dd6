# The audit of GSM8K. docs/configuration.md describes every key.
name: gsm8k
title: GSM8K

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
      examples:
        path: grade_school_math/data/example_model_solutions.jsonl
        sha256: 4bc62db838f8418365d51c627bd66294cbdca9fb7f01519cb13f0dce8c51580b
        rows: 1319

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

  zeroeval:
    url: https://raw.githubusercontent.com/WildEval/ZeroEval/{revision}/{path}
    revision: 8c1485edf12c6efb5f69135a562927c5ad484059
    licence: Apache-2.0
    citation: Lin 2024, ZeroEval, github.com/WildEval/ZeroEval
    files:
      gsm-llama-8b:
        path: result_dirs/gsm/Meta-Llama-3.1-8B-Instruct.json
        sha256: a4a42a1babe0f3d5bcd5de02aa53aa1c94d399d550acd9bfc836f4d95aaa748b
        rows: 1319
      gsm-qwen-7b:
        path: result_dirs/gsm/Qwen2-7B-Instruct.json
        sha256: c6d5638659ebaef05a2e8f144914c33b699e7785c7f039fccdb0463d931aa370
        rows: 1319
      gsm-claude:
        path: result_dirs/gsm/claude-3-5-sonnet-20241022.json
        sha256: b0094648de911b53cfebb2d159a2ec8861201d8b0281575bf1e18dca57004450
        rows: 1319
      gsm-gpt-4o:
        path: result_dirs/gsm/gpt-4o-2024-08-06.json
        sha256: c6a10991a08439f0b096ead60f9850f4f373b9ae6acc859bd5014c02f6fcee57
        rows: 1319
      gsm-athene:
        path: result_dirs/gsm/Athene-70B.json
        sha256: bb1424070eb0ab7bd3fd7996f7f79e19b71a549c12094760dad5c3dd10fd103c
        rows: 1319
      gsm-haiku:
        path: result_dirs/gsm/claude-3-haiku-20240307.json
        sha256: 2233eb8f2938232664a69f059b81413c11aaa0651c296131bca22611654c2958
        rows: 1319
      gsm-command-r:
        path: result_dirs/gsm/command-r-plus.json
        sha256: 270ed795957d3877c5ef9e96d27895e8badc4dfcc607154ad18b18c5c0eee4d8
        rows: 1319
      gsm-deepseek:
        path: result_dirs/gsm/deepseek-v2.5-0908.json
        sha256: 77b82f54507109f1d97a879d8b09b88177405e7cd901b2a260995e53422b6df0
        rows: 1319
      gsm-gemini:
        path: result_dirs/gsm/gemini-1.5-pro.json
        sha256: 4b186a42e5703f06d17c2ffe6dcd0a5f70d49962377208ffb7b5e8db3c915ba4
        rows: 1319
      gsm-gemma-9b:
        path: result_dirs/gsm/gemma-2-9b-it.json
        sha256: e0516d4739f6d1edb640308ac0c3f9357cce0cd5f38918456ca183e3212e100f
        rows: 1319
      gsm-gpt-35:
        path: result_dirs/gsm/gpt-3.5-turbo-0125.json
        sha256: 93a6dc49ac273c23c873662b21f2b7af7de66ba98e7ce323e8e4705904d11ec5
        rows: 1319
      gsm-llama-405b:
        path: result_dirs/gsm/Llama-3.1-405B-Instruct-Turbo.json
        sha256: 7dd81cff6907aac5e4de1e4cb58dc4f631bb3ae4b3a09b8359a6794c2c9ab64d
        rows: 1319
      gsm-mistral-large:
        path: result_dirs/gsm/Mistral-Large-2.json
        sha256: 2408a17dd838ef40d1c2a18fe1ff28d4a44661cf13bf4e12e5354bb628782e88
        rows: 1319
      gsm-o1-mini:
        path: result_dirs/gsm/o1-mini-2024-09-12.json
        sha256: 600391c6cee4b6773ee221e4e8b545cc8445e41598dedab595fd9e022e498195
        rows: 1319
      gsm-qwen-72b:
        path: result_dirs/gsm/Qwen2-72B-Instruct.json
        sha256: 6771d7cb9f93aaac58f7baef974047fb989e5eca2e8a772e84a97f2f0c594c53
        rows: 1319
      gsm-yi:
        path: result_dirs/gsm/yi-large.json
        sha256: 1c0aad2b24ec92a78887ff1c43eec43a135166379ad45a9c868d2bb002d5a7e7
        rows: 1319
      # This audit reads none of MATH's logs. They stay pinned for the configs that amend it and name them.
      math-llama-8b:
        path: result_dirs/math-l5/Meta-Llama-3.1-8B-Instruct.json
        sha256: 891f1ebeaee41a82972fbe1944fc3cd808e8e6beedf6314f34550ea42e4f2e5d
        rows: 721
      math-qwen-7b:
        path: result_dirs/math-l5/Qwen2-7B-Instruct.json
        sha256: 382489a0c6e1235c49442b8eba7ab7d224e7348730ee553751509505fe35ea73
        rows: 721
      math-claude:
        path: result_dirs/math-l5/claude-3-5-sonnet-20241022.json
        sha256: 61c0070e68a007e8f80f5c280a5444f2bb4f6e906d83db5122847a3f0015afb3
        rows: 721
      math-gpt-4o:
        path: result_dirs/math-l5/gpt-4o-2024-08-06.json
        sha256: 2deb8ca2007e2195b8ba6cdb1089097ccb88d901facc554d185a262cb4de4d13
        rows: 721
      math-qwen-72b:
        path: result_dirs/math-l5/Qwen2.5-72B-Instruct.json
        sha256: 490efd4164c69d98933dc0f1b1303ed4890237d0b0b2593bf20c1bf0d477b892
        rows: 721
      math-gemma-9b:
        path: result_dirs/math-l5/gemma-2-9b-it.json
        sha256: 5d93441ca6653c9c41af9e5b07cd6be48d4a311825083a6d10ccfb34ade34a80
        rows: 721
      math-scores:
        path: result_dirs/math-l5.summary.json
        sha256: 88d590dbea57952418d09de9a37f46a89fbae95f8b0bd166ec3f5cb464dd3eac
        rows: 43

  gsm8k-rephrased:
    url: https://raw.githubusercontent.com/lm-sys/llm-decontaminator/{revision}/{path}
    revision: 931834aa0990d9558a06c5d34daf4ad3852a72ae
    licence: Apache-2.0
    citation: Yang et al. 2023, arXiv 2311.04850
    files:
      test:
        path: data/rephrase/rephrase_gsm8k.jsonl
        sha256: 5d1d8de893fa6e6f2f45aac7a7562c7546a653d44f3fe2dbff6a24a002e75781
        rows: 1319

  svamp:
    url: https://raw.githubusercontent.com/arkilpatel/SVAMP/{revision}/{path}
    revision: 689d7ccac74b9983a2ac7cc3b264f441b99e7c53
    licence: MIT
    citation: Patel, Bhattamishra and Goyal 2021, arXiv 2103.07191
    files:
      all:
        path: SVAMP.json
        sha256: 5be77703a6d891ae476d7c082787ad361392aa02453b132516cdd5f4e7934e3e
        rows: 1000

  gsm1k:
    url: https://raw.githubusercontent.com/scaleapi/gsm1k_eval/{revision}/{path}
    revision: 39294c6f31855aca8255b6174b22fc3a6311be0b
    licence: MIT
    citation: Zhang et al. 2024, arXiv 2405.00332
    files:
      public:
        path: gsm1k_public_50.csv
        sha256: 43fcd00bc698ee38852857427e956a2e4b516af710113b06f64018226233aa02
        rows: 50
      differences:
        path: loglikelihood/scale_diff.csv
        sha256: 0f7c4fe63d1d3ce8b58cbf52918ac55e8b81a5eba9b0f323f5a6314ca98c2026
      loglikelihoods:
        path: loglikelihood/averages.tsv
        sha256: 490a5d66dab01bfff7286d11963728aa43052c6fdf6fab76465204cca55e9404

  # This audit does not read it. It stays pinned for the configs that amend this one and name it.
  livecodebench:
    url: https://raw.githubusercontent.com/LiveCodeBench/livecodebench.github.io/{revision}/{path}
    revision: 8ed5690cdc26265076a803380e84f5c5848a0ce1
    licence: CC-BY-SA-4.0
    citation: Jain et al. 2024, LiveCodeBench, livecodebench.github.io
    files:
      generation:
        path: src/mocks/performances_generation.json
        sha256: 1dbbdcf05ae6e0a2d8395281eabfc2b57c5df40a76a3ad3fb36878d95bdb30bf

keys:
  splits:
    test: gsm8k/test
    train: gsm8k/train
  labels:
    file: gsm8k-platinum/test
    split: test
  few_shot: true

grading:
  rules: [strict, flexible, inspect, math-verify]
  logs:
    examples: {file: gsm8k/examples, benchmark: GSM8K, family: gpt-3}
    gsm-llama-8b: {file: zeroeval/gsm-llama-8b, benchmark: GSM8K}
    gsm-qwen-7b: {file: zeroeval/gsm-qwen-7b, benchmark: GSM8K}
    gsm-claude: {file: zeroeval/gsm-claude, benchmark: GSM8K}
    gsm-gpt-4o: {file: zeroeval/gsm-gpt-4o, benchmark: GSM8K}
    gsm-athene: {file: zeroeval/gsm-athene, benchmark: GSM8K}
    gsm-haiku: {file: zeroeval/gsm-haiku, benchmark: GSM8K}
    gsm-command-r: {file: zeroeval/gsm-command-r, benchmark: GSM8K}
    gsm-deepseek: {file: zeroeval/gsm-deepseek, benchmark: GSM8K}
    gsm-gemini: {file: zeroeval/gsm-gemini, benchmark: GSM8K}
    gsm-gemma-9b: {file: zeroeval/gsm-gemma-9b, benchmark: GSM8K}
    gsm-gpt-35: {file: zeroeval/gsm-gpt-35, benchmark: GSM8K}
    gsm-llama-405b: {file: zeroeval/gsm-llama-405b, benchmark: GSM8K}
    gsm-mistral-large: {file: zeroeval/gsm-mistral-large, benchmark: GSM8K}
    gsm-o1-mini: {file: zeroeval/gsm-o1-mini, benchmark: GSM8K}
    gsm-qwen-72b: {file: zeroeval/gsm-qwen-72b, benchmark: GSM8K}
    gsm-yi: {file: zeroeval/gsm-yi, benchmark: GSM8K}

leakage:
  splits:
    test: gsm8k/test
    train: gsm8k/train
  corpora:
    train: {file: gsm8k/train}
  probes:
    reworded: {file: gsm8k-rephrased/test, kind: copies}
    svamp: {file: svamp/all, kind: independent, columns: [Body, Question]}

robustness:
  gap:
    comparisons:
      GSM1k:
        differences: gsm1k/differences
        loglikelihood: gsm1k/loglikelihoods
        published: {rho: 0.36, citation: "Zhang et al. 2024, arXiv 2405.00332"}
  twin:
    original: {file: gsm8k/test}
    sets:
      GSM1k-public: {file: gsm1k/public}
      SVAMP: {file: svamp/all}
