# The example of `cutoff`: do models score higher on LiveCodeBench's coding tasks from before their training cutoff?
name: livecodebench
title: LiveCodeBench

sources:
  livecodebench:
    url: https://raw.githubusercontent.com/LiveCodeBench/livecodebench.github.io/{revision}/{path}
    revision: 8ed5690cdc26265076a803380e84f5c5848a0ce1
    licence: CC-BY-SA-4.0
    citation: Jain et al. 2024, LiveCodeBench, livecodebench.github.io
    files:
      generation:
        path: src/mocks/performances_generation.json
        sha256: 1dbbdcf05ae6e0a2d8395281eabfc2b57c5df40a76a3ad3fb36878d95bdb30bf

robustness:
  cutoff:
    scores:
      LiveCodeBench: {file: livecodebench/generation}
