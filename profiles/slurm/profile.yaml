# Each job becomes a Slurm job with the threads, memory and time that its rule declares: see docs/clusters.md.
# profiles/default also applies, and wins where both set a key.
executor: slurm
jobs: 200
# A shared file system may show a node's files late.
latency-wait: 60
# One failed shard does not stop the others from being submitted.
keep-going: true
default-resources:
  mem_mb: 1000
  runtime: 30
