# The interface of the last release. Written by scripts/interface.py.
mathaudit:
  --version: {takes_value: false}
  -h: {takes_value: false}
  --help: {takes_value: false}
mathaudit audit:
  argument 1: {repeats: true, required: true}
  --directory: {default: audit, takes_value: true}
  --corpus: {repeats: true, takes_value: true}
  --against: {takes_value: true}
  --rule: {repeats: true, takes_value: true}
  --question-column: {repeats: true, takes_value: true}
  --answer-column: {takes_value: true}
  --gold-column: {takes_value: true}
  --response-column: {takes_value: true}
  --verdict-column: {takes_value: true}
  --id-column: {takes_value: true}
  --model-column: {takes_value: true}
  --verifier-column: {takes_value: true}
  --reasoning-end: {takes_value: true}
  --require-reasoning-end: {takes_value: false}
  --cores: {takes_value: true}
  --no-download: {takes_value: false}
  --dry-run: {takes_value: false}
  -n: {takes_value: false}
  --help: {takes_value: false}
mathaudit clean:
  argument 1: {repeats: true, required: true}
  --output: {required: true, takes_value: true}
  --against: {repeats: true, takes_value: true}
  --gold-column: {takes_value: true}
  --text-column: {repeats: true, takes_value: true}
  --solution-column: {takes_value: true}
  --no-leaks: {takes_value: false}
  --no-steps: {takes_value: false}
  --no-answers: {takes_value: false}
  --no-duplicates: {takes_value: false}
  --no-near-duplicates: {takes_value: false}
  --one-per-question: {takes_value: false}
  --similarity: {default: '0.8', takes_value: true}
  --confidence: {choices: [likely, sure], default: likely, takes_value: true}
  --threshold: {default: '0.5', takes_value: true}
  --drop-train: {takes_value: false}
  --question-column: {repeats: true, takes_value: true}
  --answer-column: {repeats: true, takes_value: true}
  --format: {choices: [csv, jsonl, table], default: table, takes_value: true}
  --strict: {takes_value: false}
  --jobs: {takes_value: true}
  -j: {takes_value: true}
  --hub-config: {takes_value: true}
  --split: {takes_value: true}
  --sha256: {takes_value: true}
  --help: {takes_value: false}
mathaudit compare:
  argument 1: {repeats: true, required: true}
  --rule: {repeats: true, takes_value: true}
  --labels: {takes_value: true}
  --suspects: {takes_value: true}
  --leaked: {takes_value: true}
  --items: {takes_value: true}
  --originals: {takes_value: true}
  --benchmark: {takes_value: true}
  --fail-on-drop: {takes_value: false}
  --alpha: {default: '0.05', takes_value: true}
  --seed: {default: '0', takes_value: true}
  --gold-column: {takes_value: true}
  --response-column: {takes_value: true}
  --verdict-column: {takes_value: true}
  --id-column: {takes_value: true}
  --model-column: {takes_value: true}
  --against: {takes_value: true}
  --reasoning-end: {takes_value: true}
  --require-reasoning-end: {takes_value: false}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --jobs: {takes_value: true}
  -j: {takes_value: true}
  --help: {takes_value: false}
mathaudit crate:
  argument 1: {required: true}
  argument 2: {required: true}
  --force: {takes_value: false}
  --help: {takes_value: false}
mathaudit cutoff:
  argument 1: {required: true}
  --models: {takes_value: true}
  --cutoff: {takes_value: true}
  --verbatim: {takes_value: true}
  --date-order: {choices: [dmy, mdy, ymd], takes_value: true}
  --model: {repeats: true, takes_value: true}
  --group: {repeats: true, takes_value: true}
  --model-column: {takes_value: true}
  --task-column: {takes_value: true}
  --score-column: {takes_value: true}
  --date-column: {takes_value: true}
  --cutoff-column: {takes_value: true}
  --baseline-column: {takes_value: true}
  --verbatim-column: {takes_value: true}
  --group-column: {takes_value: true}
  --seed: {default: '0', takes_value: true}
  --plot: {takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --help: {takes_value: false}
mathaudit diff:
  argument 1: {default: results}
  argument 2: {}
  --question-column: {repeats: true, takes_value: true}
  --answer-column: {default: answer, takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --help: {takes_value: false}
mathaudit export:
  argument 1: {required: true}
  argument 2: {repeats: true}
  --output: {default: tasks, takes_value: true}
  --name: {default: mathaudit, takes_value: true}
  --train: {takes_value: true}
  --shots: {takes_value: true}
  --seed: {default: '0', takes_value: true}
  --limit: {takes_value: true}
  --max-tokens: {default: '512', takes_value: true}
  --question-column: {repeats: true, takes_value: true}
  --answer-column: {default: answer, takes_value: true}
  --force: {takes_value: false}
  --help: {takes_value: false}
mathaudit gap:
  argument 1: {repeats: true}
  --twin: {repeats: true, takes_value: true}
  --accuracies: {takes_value: true}
  --original-size: {takes_value: true}
  --twin-size: {takes_value: true}
  --differences: {takes_value: true}
  --loglikelihood: {takes_value: true}
  --items: {takes_value: true}
  --all-variants: {takes_value: false}
  --models: {takes_value: true}
  --side: {choices: [drop, two-sided], default: two-sided, takes_value: true}
  --rule: {default: mathaudit, takes_value: true}
  --gold-column: {takes_value: true}
  --response-column: {takes_value: true}
  --verdict-column: {takes_value: true}
  --id-column: {takes_value: true}
  --model-column: {takes_value: true}
  --model: {takes_value: true}
  --seed: {default: '0', takes_value: true}
  --tables: {takes_value: true}
  --plot: {takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --jobs: {takes_value: true}
  -j: {takes_value: true}
  --help: {takes_value: false}
mathaudit grade:
  argument 1: {repeats: true, required: true}
  --rule: {repeats: true, takes_value: true}
  --gold-column: {takes_value: true}
  --response-column: {takes_value: true}
  --verdict-column: {takes_value: true}
  --id-column: {takes_value: true}
  --model-column: {takes_value: true}
  --against: {takes_value: true}
  --reasoning-end: {takes_value: true}
  --require-reasoning-end: {takes_value: false}
  --verifier-column: {takes_value: true}
  --model: {takes_value: true}
  --benchmark: {takes_value: true}
  --items: {takes_value: true}
  --labels: {takes_value: true}
  --originals: {takes_value: true}
  --tables: {takes_value: true}
  --max-difference: {takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --jobs: {takes_value: true}
  -j: {takes_value: true}
  --help: {takes_value: false}
mathaudit history:
  argument 1: {default: results}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --help: {takes_value: false}
mathaudit init:
  argument 1: {}
  --output: {default: audit.yaml, takes_value: true}
  --question-column: {repeats: true, takes_value: true}
  --answer-column: {takes_value: true}
  --force: {takes_value: false}
  --help: {takes_value: false}
mathaudit mirror:
  argument 1: {required: true}
  --configfile: {takes_value: true}
  --help: {takes_value: false}
mathaudit pin:
  argument 1: {required: true}
  argument 2: {}
  --configfile: {takes_value: true}
  --help: {takes_value: false}
mathaudit probes:
  argument 1: {repeats: true, required: true}
  --model: {takes_value: true}
  --items: {takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --help: {takes_value: false}
mathaudit run:
  --configfile: {takes_value: true}
  --directory: {default: ., takes_value: true}
  argument 1: {repeats: true}
  --help: {takes_value: false}
mathaudit scan:
  argument 1: {repeats: true, required: true}
  --against: {repeats: true, required: true, takes_value: true}
  --related: {takes_value: false}
  --threshold: {default: '0.5', takes_value: true}
  --confidence: {choices: [likely, sure], default: likely, takes_value: true}
  --embeddings: {takes_value: false}
  --embedding-model: {takes_value: true}
  --text-column: {repeats: true, takes_value: true}
  --solution-column: {takes_value: true}
  --question-column: {repeats: true, takes_value: true}
  --answer-column: {repeats: true, takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --clean-copy: {takes_value: true}
  --drop-train: {takes_value: false}
  --clean-items: {takes_value: true}
  --warnings: {takes_value: true}
  --strict: {takes_value: false}
  --jobs: {takes_value: true}
  -j: {takes_value: true}
  --hub-config: {takes_value: true}
  --split: {takes_value: true}
  --sha256: {takes_value: true}
  --help: {takes_value: false}
mathaudit stage:
  argument 1: {required: true}
  argument 2: {repeats: true}
mathaudit steps:
  --reader: {choices: [conservative, full], default: full, takes_value: true}
  --question-column: {repeats: true, takes_value: true}
  --answer-column: {default: answer, takes_value: true}
  --gold-column: {takes_value: true}
  --equation-column: {takes_value: true}
  --options-column: {repeats: true, takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --show: {default: '200', takes_value: true}
  --clean-rows: {takes_value: true}
  --safe-rows: {takes_value: true}
  --corrections: {takes_value: true}
  --strict: {takes_value: false}
  --jobs: {takes_value: true}
  -j: {takes_value: true}
  argument 1: {required: true}
  --hub-config: {takes_value: true}
  --split: {takes_value: true}
  --sha256: {takes_value: true}
  --help: {takes_value: false}
mathaudit suspects:
  argument 1: {repeats: true, required: true}
  --against: {takes_value: true}
  --question-column: {repeats: true, takes_value: true}
  --answer-column: {takes_value: true}
  --gold-column: {takes_value: true}
  --response-column: {takes_value: true}
  --verdict-column: {takes_value: true}
  --id-column: {takes_value: true}
  --model-column: {takes_value: true}
  --reasoning-end: {takes_value: true}
  --require-reasoning-end: {takes_value: false}
  --review-sheet: {takes_value: true}
  --show: {default: '10', takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --jobs: {takes_value: true}
  -j: {takes_value: true}
  --help: {takes_value: false}
mathaudit trace:
  argument 1: {required: true}
  --item: {takes_value: true}
  --split: {takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --help: {takes_value: false}
mathaudit twin:
  argument 1: {required: true}
  argument 2: {required: true}
  --question-column: {repeats: true, takes_value: true}
  --answer-column: {takes_value: true}
  --twin-question-column: {repeats: true, takes_value: true}
  --twin-answer-column: {takes_value: true}
  --draw: {takes_value: true}
  --matched: {takes_value: true}
  --margin: {default: '0.1', takes_value: true}
  --seed: {default: '0', takes_value: true}
  --plot: {takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --help: {takes_value: false}
mathaudit vary:
  --count: {default: '50', takes_value: true}
  --seed: {default: '0', takes_value: true}
  --kind: {choices: [both, longer, names, noop, numbers], default: both, takes_value: true}
  --labels: {takes_value: true}
  --no-labels: {takes_value: false}
  --whole-sets: {takes_value: false}
  --skipped: {takes_value: true}
  --question-column: {repeats: true, takes_value: true}
  --answer-column: {default: answer, takes_value: true}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --jobs: {takes_value: true}
  -j: {takes_value: true}
  argument 1: {required: true}
  --hub-config: {takes_value: true}
  --split: {takes_value: true}
  --sha256: {takes_value: true}
  --help: {takes_value: false}
mathaudit verify:
  argument 1: {default: results}
  --rebuild: {takes_value: false}
  --format: {choices: [csv, jsonl, table], takes_value: true}
  --output: {takes_value: true}
  --help: {takes_value: false}
config:
  name: {required: true}
  title: {}
  description: {}
  mirrors: {default: '[]'}
  sources: {required: true}
  keys: {}
  grading: {}
  leakage: {}
  robustness: {}
  models: {}
config.sources:
  url: {}
  hub: {}
  folder: {}
  revision: {default: local}
  licence: {default: not stated}
  citation: {default: not stated}
  files: {required: true}
config.sources.files:
  path: {required: true}
  sha256: {}
  rows: {}
  config: {}
  split: {}
config.keys:
  splits: {required: true}
  columns: {}
  labels: {}
  few_shot: {default: 'False'}
  shards: {}
config.keys.columns:
  question: {}
  answer: {default: answer}
  gold: {}
  equation: {}
  options: {}
config.keys.labels:
  file: {required: true}
  split: {default: test}
  columns: {}
config.keys.labels.columns:
  question: {default: question}
  answer: {default: answer}
  label: {default: cleaning_status}
config.grading:
  logs: {required: true}
  rules: {}
  leaderboards: {}
config.grading.logs:
  file: {required: true}
  benchmark: {required: true}
  model: {}
  family: {}
  columns: {}
  beside: {}
  layout: {}
  against: {}
  items: {}
  reasoning_end: {}
  require_reasoning_end: {default: 'False'}
  rules: {}
config.grading.logs.columns:
  gold: {}
  response: {}
  verifier: {}
  verdict: {}
  id: {}
  model: {}
config.grading.leaderboards:
  file: {required: true}
  benchmark: {required: true}
  model_column: {default: model}
  percent_column: {default: percent}
config.leakage:
  splits: {required: true}
  test_split: {default: test}
  columns: {}
  corpora: {required: true}
  probes: {}
  threshold: {default: '0.5'}
  threads: {default: '1'}
config.leakage.columns:
  question: {}
  answer: {}
config.leakage.corpora:
  file: {required: true}
  columns: {}
  shards_per_job: {}
config.leakage.probes:
  file: {required: true}
  columns: {}
  kind: {choices: [copies, independent], required: true}
config.robustness:
  models: {}
  variants: {}
  gap: {}
  twin: {}
  cutoff: {}
config.robustness.variants:
  file: {}
  train: {}
  columns: {}
  labels: {}
  kinds: {choices: [both, longer, names, noop, numbers], default: '[''both'']'}
  count: {default: '5'}
  seed: {default: '0'}
  limit: {}
  shots: {}
  max_tokens: {default: '512'}
config.robustness.variants.columns:
  question: {}
  answer: {default: answer}
config.robustness.variants.labels:
  file: {required: true}
  columns: {}
config.robustness.variants.labels.columns:
  question: {default: question}
  answer: {default: answer}
  label: {default: cleaning_status}
config.robustness.gap:
  comparisons: {required: true}
config.robustness.gap.comparisons:
  logs: {}
  twin: {}
  accuracies: {}
  differences: {}
  original_size: {}
  twin_size: {}
  loglikelihood: {}
  published: {}
  model: {}
  gold_column: {}
  response_column: {}
  rule: {default: mathaudit}
  all_variants: {default: 'False'}
  side: {choices: [drop, two-sided], default: two-sided}
  seed: {default: '0'}
config.robustness.gap.comparisons.published:
  rho: {required: true}
  citation: {required: true}
config.robustness.twin:
  original: {required: true}
  sets: {required: true}
  margin: {default: '0.1'}
  seed: {default: '0'}
config.robustness.twin.original:
  file: {required: true}
  question: {}
  answer: {}
config.robustness.twin.sets:
  file: {required: true}
  question: {}
  answer: {}
  draw: {}
config.robustness.cutoff:
  scores: {required: true}
  seed: {default: '0'}
config.robustness.cutoff.scores:
  file: {required: true}
  columns: {}
  cutoff: {}
  date_order: {choices: [dmy, mdy, ymd]}
  verbatim: {}
config.robustness.cutoff.scores.columns:
  model: {}
  task: {}
  score: {}
  date: {}
  cutoff: {}
  baseline: {}
  verbatim: {}
  group: {}
config.models:
  hub: {}
  folder: {}
  url: {}
  model: {}
  key_variable: {}
  chat_template: {default: 'False'}
  arguments: {}
mathaudit:Audit:
  name: {position: 0, required: true}
  title: {position: 1, required: true}
  config: {position: 2, required: true}
  report: {position: 3, required: true}
  findings: {position: 4, required: true}
  unchecked: {position: 5, required: true}
  summary: {position: 6, required: true}
  levels: {position: 7, required: true}
mathaudit:Audits:
  iterable: {default: (), position: 0}
mathaudit:BadInput: {}
mathaudit:Cleaning:
  folder: {position: 0, required: true}
  rows: {position: 1, required: true}
  kept: {position: 2, required: true}
  dropped: {position: 3, required: true}
  notes: {position: 4, required: true}
  files: {position: 5, required: true}
  passed_over: {position: 6, required: true}
  benchmarks: {position: 7, required: true}
  solution_columns: {position: 8, required: true}
  options: {position: 9, required: true}
  version: {position: 10, required: true}
mathaudit:CutoffRow:
  model: {position: 0, required: true}
  group: {position: 1, required: true}
  cutoff: {position: 2, required: true}
  family: {position: 3, required: true}
  shots: {position: 4, required: true}
  trained_on_train: {position: 5, required: true}
  before_tasks: {position: 6, required: true}
  before_mean: {position: 7, required: true}
  before_baselines: {position: 8, required: true}
  before_beaten: {position: 9, required: true}
  before_beaten_percent: {position: 10, required: true}
  after_tasks: {position: 11, required: true}
  after_mean: {position: 12, required: true}
  after_baselines: {position: 13, required: true}
  after_beaten: {position: 14, required: true}
  after_beaten_percent: {position: 15, required: true}
  left_out: {position: 16, required: true}
  drop: {position: 17, required: true}
  u: {position: 18, required: true}
  auc: {position: 19, required: true}
  p_value: {position: 20, required: true}
  p_adjusted: {position: 21, required: true}
  verdict: {position: 22, required: true}
  control_models: {position: 23, required: true}
  control_drop: {position: 24, required: true}
  mean: {position: 25, required: true}
  verbatim: {position: 26, required: true}
  verbatim_pairs: {position: 27, required: true}
  verbatim_rho: {position: 28, required: true}
  verbatim_p: {position: 29, required: true}
mathaudit:Difference:
  check: {position: 0, required: true}
  a: {position: 1, required: true}
  b: {position: 2, required: true}
  items: {position: 3, required: true}
  only_a: {position: 4, required: true}
  only_b: {position: 5, required: true}
  score_a: {position: 6, required: true}
  score_b: {position: 7, required: true}
  difference: {position: 8, required: true}
  low: {position: 9, required: true}
  high: {position: 10, required: true}
  p: {position: 11, required: true}
  p_holm: {position: 12, required: true}
  significant: {position: 13, required: true}
  test: {position: 14, required: true}
  fits: {position: 15, required: true}
  items_needed: {position: 16, required: true}
  only_a_items: {position: 17, required: true}
  only_b_items: {position: 18, required: true}
mathaudit:Difference.better: {}
mathaudit:Finding:
  kind: {position: 0, required: true}
  step: {position: 1, required: true}
  printed: {position: 2, required: true}
  expected: {position: 3, required: true}
  corrected_answer: {position: 4, required: true}
  reason: {position: 5, required: true}
mathaudit:Finding.kind:
  ANSWER_CONTRADICTS_LAST_STEP: {value: answer_contradicts_last_step}
  MISCOPIED_OPERAND: {value: miscopied_operand}
  ANNOTATION_MISMATCH: {value: annotation_mismatch}
mathaudit:Gaps:
  variant_gaps: {default: <factory>, position: 0}
  variant_sets: {default: <factory>, position: 1}
  twin_gaps: {default: <factory>, position: 2}
  model_gaps: {default: <factory>, position: 3}
  family_gaps: {default: <factory>, position: 4}
  gap_correlations: {default: <factory>, position: 5}
  warnings: {default: <factory>, position: 6}
  variant_difficulty: {default: <factory>, position: 7}
  bait_taken: {default: <factory>, position: 8}
  added_steps: {default: <factory>, position: 9}
mathaudit:Gaps.variant_gaps:
  model: {position: 0, required: true}
  kind: {position: 1, required: true}
  items: {position: 2, required: true}
  original: {position: 3, required: true}
  variants: {position: 4, required: true}
  gap: {position: 5, required: true}
  low: {position: 6, required: true}
  high: {position: 7, required: true}
  sets: {position: 8, required: true}
  set_sd: {position: 9, required: true}
  worst_set: {position: 10, required: true}
  best_set: {position: 11, required: true}
  side: {position: 12, required: true}
  p: {position: 13, required: true}
  p_holm: {default: '1.0', position: 14}
  significant: {default: 'False', position: 15}
  variants_used: {default: '0', position: 16}
  unmatched_left_out: {default: '0', position: 17}
mathaudit:Gaps.variant_sets:
  model: {position: 0, required: true}
  kind: {position: 1, required: true}
  instance: {position: 2, required: true}
  items: {position: 3, required: true}
  original: {position: 4, required: true}
  accuracy: {position: 5, required: true}
mathaudit:Gaps.twin_gaps:
  model: {position: 0, required: true}
  original_size: {position: 1, required: true}
  original: {position: 2, required: true}
  twin_size: {position: 3, required: true}
  twin: {position: 4, required: true}
  gap: {position: 5, required: true}
  low: {position: 6, required: true}
  high: {position: 7, required: true}
  z: {position: 8, required: true}
  side: {position: 9, required: true}
  p: {position: 10, required: true}
  p_holm: {default: '1.0', position: 11}
  significant: {default: 'False', position: 12}
mathaudit:Gaps.model_gaps:
  model: {position: 0, required: true}
  against: {position: 1, required: true}
  gap: {position: 2, required: true}
  significant: {position: 3, required: true}
  loglikelihood: {position: 4, required: true}
  family: {position: 5, required: true}
  cutoff: {position: 6, required: true}
  shots: {position: 7, required: true}
  trained_on_train: {position: 8, required: true}
mathaudit:Gaps.family_gaps:
  family: {position: 0, required: true}
  against: {position: 1, required: true}
  models: {position: 2, required: true}
  mean_gap: {position: 3, required: true}
  least_gap: {position: 4, required: true}
  most_gap: {position: 5, required: true}
  significant: {position: 6, required: true}
mathaudit:Gaps.gap_correlations:
  against: {position: 0, required: true}
  models: {position: 1, required: true}
  rho: {position: 2, required: true}
  low: {default: None, position: 3}
  high: {default: None, position: 4}
  p: {default: None, position: 5}
mathaudit:Gaps.variant_difficulty:
  model: {position: 0, required: true}
  kind: {position: 1, required: true}
  measured_items: {position: 2, required: true}
  answer_rises: {position: 3, required: true}
  original_long_multiplications: {position: 4, required: true}
  variant_long_multiplications: {position: 5, required: true}
  original_carries: {position: 6, required: true}
  variant_carries: {position: 7, required: true}
  original_digits: {position: 8, required: true}
  variant_digits: {position: 9, required: true}
  original_steps: {position: 10, required: true}
  variant_steps: {position: 11, required: true}
mathaudit:Gaps.bait_taken:
  model: {position: 0, required: true}
  kind: {position: 1, required: true}
  baited_items: {position: 2, required: true}
  baited_replies: {position: 3, required: true}
  wrong_replies: {position: 4, required: true}
  took_bait: {position: 5, required: true}
  bait_percent: {position: 6, required: true}
  chance_percent: {position: 7, required: true}
mathaudit:Gaps.added_steps:
  model: {position: 0, required: true}
  kind: {position: 1, required: true}
  added_steps: {position: 2, required: true}
  items: {position: 3, required: true}
  accuracy: {position: 4, required: true}
  gap: {default: None, position: 5}
  low: {default: None, position: 6}
  high: {default: None, position: 7}
mathaudit:Grade:
  outcome: {position: 0, required: true}
  extracted: {position: 1, required: true}
  reason: {position: 2, required: true}
mathaudit:Grade.__bool__:
  self: {position: 0, required: true}
mathaudit:Grade.correct: {}
mathaudit:ItemClass:
  REFUSED: {value: REFUSED}
  PRINTED_STEP_WRONG: {value: PRINTED_STEP_WRONG}
  NO_STEPS: {value: NO_STEPS}
  ROUNDED_STEP: {value: ROUNDED_STEP}
  REPRODUCED: {value: REPRODUCED}
  ANSWER_IN_PROSE: {value: ANSWER_IN_PROSE}
  ANSWER_UNDERIVED: {value: ANSWER_UNDERIVED}
mathaudit:Match:
  doc: {position: 0, required: true}
  item: {position: 1, required: true}
  kind: {position: 2, required: true}
  score: {position: 3, required: true}
  split: {position: 4, required: true}
  leak: {position: 5, required: true}
  file: {position: 6, required: true}
  row: {position: 7, required: true}
  line: {position: 8, required: true}
  column: {position: 9, required: true}
  start: {position: 10, required: true}
  end: {position: 11, required: true}
  shared_words: {position: 12, required: true}
  shared_numbers: {position: 13, required: true}
  same_answer: {position: 14, required: true}
  same_operations: {position: 15, required: true}
  ngram_13: {position: 16, required: true}
  ngram_8: {position: 17, required: true}
  excerpt: {position: 18, required: true}
  confidence: {default: '<Confidence.LIKELY: ''likely''>', position: 19}
  benchmark: {default: '''''', position: 20}
mathaudit:Match.kind:
  VERBATIM: {value: verbatim}
  RENAMED: {value: renamed}
  REWORDED: {value: reworded}
  TRANSLATED: {value: translated}
  RELATED: {value: related}
mathaudit:Match.confidence:
  SURE: {value: sure}
  LIKELY: {value: likely}
mathaudit:Outcome:
  CORRECT: {value: correct}
  WRONG: {value: wrong}
  NO_ANSWER: {value: no_answer}
  CUT_OFF: {value: cut_off}
  UNREADABLE_GOLD: {value: unreadable_gold}
  TIMED_OUT: {value: timed_out}
mathaudit:Rank:
  run: {position: 0, required: true}
  score: {position: 1, required: true}
  rank: {position: 2, required: true}
  rank_low: {position: 3, required: true}
  rank_high: {position: 4, required: true}
  unshared: {position: 5, required: true}
mathaudit:Remark:
  kind: {position: 0, required: true}
  reason: {position: 1, required: true}
  is_fault: {default: 'True', position: 2}
mathaudit:Remark.kind:
  EQUATION_MISMATCH: {value: equation_mismatch}
  SOLUTION_MISMATCH: {value: solution_mismatch}
  OPTION_MISMATCH: {value: option_mismatch}
  NO_MATCHING_OPTION: {value: no_matching_option}
  EQUAL_OPTIONS: {value: equal_options}
  UNREADABLE_GOLD: {value: unreadable_gold}
  UNKNOWN_SYMBOL: {value: unknown_symbol}
  NOTHING_ASKED: {value: nothing_asked}
  PROOF_ASKED: {value: proof_asked}
  DUPLICATE: {value: duplicate}
  CONFLICTING_DUPLICATE: {value: conflicting_duplicate}
mathaudit:RunComparison:
  rows: {position: 0, required: true}
  ranks: {position: 1, required: true}
  benchmark: {position: 2, required: true}
  alpha: {position: 3, required: true}
  survives: {position: 4, required: true}
  conclusion: {position: 5, required: true}
mathaudit:Scan:
  matches: {position: 0, required: true}
  summary: {position: 1, required: true}
  warnings: {position: 2, required: true}
mathaudit:Scan.summary:
  problems: {position: 0, required: true}
  confidence: {default: '<Confidence.LIKELY: ''likely''>', position: 1}
mathaudit:Scan.summary.add_document:
  self: {position: 0, required: true}
  keys: {position: 1, required: true}
mathaudit:Scan.summary.add_hit:
  self: {position: 0, required: true}
  hit: {position: 1, required: true}
mathaudit:Scan.summary.clean_items:
  self: {position: 0, required: true}
  split: {default: '''test''', position: 1}
  benchmark: {default: None, position: 2}
mathaudit:Scan.summary.leaked_items: {}
mathaudit:Scan.summary.text:
  self: {position: 0, required: true}
mathaudit:Skip: {}
mathaudit:SolutionCheck:
  item_class: {position: 0, required: true}
  answer: {position: 1, required: true}
  answer_held: {position: 2, required: true}
  steps: {position: 3, required: true}
  findings: {default: (), position: 4}
  question: {default: '''''', position: 5}
  solution: {default: '''''', position: 6}
  remarks: {default: (), position: 7}
mathaudit:SolutionCheck.checked: {}
mathaudit:SolutionCheck.item_findings: {}
mathaudit:Step:
  kind: {position: 0, required: true}
  start: {position: 1, required: true}
  end: {position: 2, required: true}
  text: {position: 3, required: true}
  verdict: {position: 4, required: true}
  exact: {default: None, position: 5}
  witness: {default: None, position: 6}
  tokens: {default: (), position: 7}
  printed: {default: None, position: 8}
  explanation: {default: None, position: 9}
  reason: {default: None, position: 10}
mathaudit:Step.kind:
  ANNOTATION: {value: annotation}
  PROSE: {value: prose}
mathaudit:Step.explanation:
  equation: {position: 0, required: true}
  expected: {position: 1, required: true}
  fault: {position: 2, required: true}
mathaudit:Step.reason:
  LINE_TOO_LONG: {value: line_too_long}
  UNKNOWN_NOTATION: {value: unknown_notation}
  NOT_COMPUTABLE: {value: not_computable}
  UNPROVEN: {value: unproven}
  AMBIGUOUS_NOTATION: {value: ambiguous_notation}
  LONGER_SENTENCE: {value: longer_sentence}
  DENIED: {value: denied}
  MODULUS_OR_BASE: {value: modulus_or_base}
  LAST_DIGITS: {value: last_digits}
  DEFINED_OPERATOR: {value: defined_operator}
  WORDS_CHANGE_VALUE: {value: words_change_value}
  NUMBER_IN_NAME: {value: number_in_name}
  SEPARATORS: {value: separators}
  DIFFERENT_QUANTITIES: {value: different_quantities}
  UNSTATED_UNIT: {value: unstated_unit}
  ROUNDED_OPERAND: {value: rounded_operand}
  RUNNING_CHAIN: {value: running_chain}
  LONG_DIVISION: {value: long_division}
  LOST_MARKUP: {value: lost_markup}
  CLOCK_TIME: {value: clock_time}
  OTHER_LEFT_SIDE: {value: other_left_side}
  OTHER_RIGHT_SIDE: {value: other_right_side}
  ESTIMATE: {value: estimate}
  REMAINDER: {value: remainder}
  MIXED_UNITS: {value: mixed_units}
  NEW_EQUATION: {value: new_equation}
  SEVERAL_UNKNOWNS: {value: several_unknowns}
  CONDITION: {value: condition}
mathaudit:Suspect:
  item: {position: 0, required: true}
  rank: {position: 1, required: true}
  kind: {position: 2, required: true}
  score: {position: 3, required: true}
  gold: {position: 4, required: true}
  rival: {position: 5, required: true}
  benchmark: {position: 6, required: true}
  reason: {position: 7, required: true}
  key_models: {position: 8, required: true}
  rival_models: {position: 9, required: true}
  question: {position: 10, required: true}
  reply_model: {position: 11, required: true}
  reply: {position: 12, required: true}
  split: {position: 13, required: true}
  key_item: {position: 14, required: true}
mathaudit:Suspects:
  iterable: {default: (), position: 0}
mathaudit:Suspects.panels:
  benchmark: {position: 0, required: true}
  items: {position: 1, required: true}
  voters: {position: 2, required: true}
  able_votes: {position: 3, required: true}
  keys_found: {position: 4, required: true}
  warning: {position: 5, required: true}
mathaudit:Suspects.panels.voters:
  model: {position: 0, required: true}
  accuracy: {position: 1, required: true}
  votes: {position: 2, required: true}
mathaudit:Twin:
  comparisons: {position: 0, required: true}
  drawn: {position: 1, required: true}
  warnings: {position: 2, required: true}
mathaudit:Twin.comparisons:
  measure: {position: 0, required: true}
  original_items: {position: 1, required: true}
  twin_items: {position: 2, required: true}
  auc: {position: 3, required: true}
  auc_low: {position: 4, required: true}
  auc_high: {position: 5, required: true}
  p_value: {position: 6, required: true}
  original_median: {default: None, position: 7}
  twin_median: {default: None, position: 8}
  original_mean: {default: None, position: 9}
  twin_mean: {default: None, position: 10}
  p_adjusted: {default: '1', position: 11}
  verdict: {default: '''''', position: 12}
  detectable_auc: {default: None, position: 13}
  detectable_shift: {default: None, position: 14}
  detectable_gap: {default: None, position: 15}
mathaudit:Variant:
  question: {position: 0, required: true}
  answer: {position: 1, required: true}
  matched: {default: 'True', position: 2}
  bait: {default: None, position: 3}
  added_steps: {default: '0', position: 4}
mathaudit:Verdict:
  EXACT: {value: EXACT}
  ROUNDED: {value: ROUNDED}
  WRONG: {value: WRONG}
  REFUSED: {value: REFUSED}
  UNREAD: {value: UNREAD}
mathaudit:audit:
  paths: {position: 0, required: true}
  directory: {default: '''audit''', position: 1}
  corpus: {default: ()}
  against: {default: None}
  rules: {default: ()}
  question_column: {default: None}
  answer_column: {default: None}
  gold_column: {default: None}
  response_column: {default: None}
  verifier_column: {default: None}
  verdict_column: {default: None}
  id_column: {default: None}
  model_column: {default: None}
  reasoning_end: {default: None}
  require_reasoning_end: {default: 'False'}
  cores: {default: None}
  download: {default: 'True'}
  dry_run: {default: 'False'}
  tell: {default: <function <lambda>>}
mathaudit:check_item:
  question: {position: 0, required: true}
  gold: {default: None, position: 1}
  solution: {default: ''''''}
  equation: {default: ''''''}
  options: {default: ()}
mathaudit:check_solution:
  solution: {position: 0, required: true}
  question: {default: '''''', position: 1}
  reader: {default: '''full''', position: 2}
mathaudit:clean:
  corpus: {position: 0, required: true}
  output: {position: 1, required: true}
  against: {default: None, position: 2}
  gold_column: {default: None}
  leaks: {default: 'True'}
  duplicates: {default: 'True'}
  near_duplicates: {default: 'True'}
  steps: {default: 'True'}
  answers: {default: 'True'}
  confidence: {default: '''likely'''}
  threshold: {default: '0.5'}
  drop_train: {default: 'False'}
  similarity: {default: '0.8'}
  one_per_question: {default: 'False'}
  text_column: {default: ()}
  solution_column: {default: None}
  question_column: {default: None}
  answer_column: {default: None}
  jobs: {default: '1'}
mathaudit:compare:
  '*': {}
  rules: {default: ()}
  labels: {default: None}
  suspects: {default: None}
  leaked: {default: None}
  items: {default: None}
  originals: {default: None}
  benchmark: {default: None}
  alpha: {default: '0.05'}
  seed: {default: '0'}
  gold_column: {default: None}
  response_column: {default: None}
  verdict_column: {default: None}
  id_column: {default: None}
  model_column: {default: None}
  against: {default: None}
  reasoning_end: {default: None}
  require_reasoning_end: {default: 'False'}
  jobs: {default: '1'}
mathaudit:cutoff:
  scores: {position: 0, required: true}
  models: {default: None}
  cutoff: {default: None}
  verbatim: {default: None}
  date_order: {default: None}
  columns: {default: None}
  seed: {default: '0'}
mathaudit:gap:
  logs: {default: (), position: 0}
  twin: {default: ()}
  accuracies: {default: None}
  differences: {default: None}
  original_size: {default: None}
  twin_size: {default: None}
  loglikelihood: {default: None}
  models: {default: None}
  model: {default: None}
  gold_column: {default: None}
  response_column: {default: None}
  verdict_column: {default: None}
  id_column: {default: None}
  model_column: {default: None}
  items: {default: None}
  all_variants: {default: 'False'}
  rule: {default: '''mathaudit'''}
  side: {default: '''two-sided'''}
  seed: {default: '0'}
  jobs: {default: '1'}
mathaudit:grade:
  gold: {position: 0, required: true}
  response: {position: 1, required: true}
  cut_off: {default: 'False'}
  timeout: {default: '5.0'}
  reasoning_end: {default: None}
  require_reasoning_end: {default: 'False'}
mathaudit:scan:
  corpus: {position: 0, required: true}
  against: {position: 1, required: true}
  threshold: {default: '0.5'}
  related: {default: 'False'}
  embedding_model: {default: None}
  text_column: {default: ()}
  solution_column: {default: None}
  question_column: {default: None}
  answer_column: {default: None}
  jobs: {default: '1'}
  confidence: {default: '''likely'''}
mathaudit:suspects:
  logs: {position: 0, required: true}
  against: {default: None, position: 1}
  question_column: {default: None}
  answer_column: {default: None}
  gold_column: {default: None}
  response_column: {default: None}
  verdict_column: {default: None}
  id_column: {default: None}
  model_column: {default: None}
  reasoning_end: {default: None}
  require_reasoning_end: {default: 'False'}
  jobs: {default: None}
mathaudit:twin:
  original: {position: 0, required: true}
  twin: {position: 1, required: true}
  question_column: {default: ()}
  answer_column: {default: None}
  twin_question_column: {default: ()}
  twin_answer_column: {default: None}
  draw: {default: None}
  matched: {default: None}
  margin: {default: '0.1'}
  seed: {default: '0'}
mathaudit:vary:
  question: {position: 0, required: true}
  solution: {position: 1, required: true}
  count: {default: '1', position: 2}
  seed: {default: '0', position: 3}
  kind: {default: '''both''', position: 4}
mathaudit.adapters.datatrove_filter:LeakFilter:
  against: {position: 0, required: true}
  confidence: {default: '''likely'''}
  threshold: {default: '0.5'}
  drop_train: {default: 'False'}
  embedding_model: {default: None}
  question_column: {default: None}
  answer_column: {default: None}
  solution_key: {default: None}
  exclusion_writer: {default: None}
  batch_size: {default: '500'}
mathaudit.adapters.datatrove_filter:LeakFilter.filter:
  self: {position: 0, required: true}
  doc: {position: 1, required: true}
mathaudit.adapters.datatrove_filter:LeakFilter.filter_batch:
  self: {position: 0, required: true}
  batch: {position: 1, required: true}
mathaudit.adapters.inspect_scorer:mathaudit_scorer:
  reasoning_end: {default: None}
  require_reasoning_end: {default: 'False'}
mathaudit.adapters.lm_eval_task:INCLUDE_PATH: {}
mathaudit.adapters.lm_eval_task:process_results:
  doc: {position: 0, required: true}
  results: {position: 1, required: true}
mathaudit.adapters.rewards:Completion: {}
mathaudit.adapters.rewards:TrlReward:
  gold_column: {default: '''answer''', position: 0}
  reasoning_end: {default: None}
  require_reasoning_end: {default: 'False'}
mathaudit.adapters.rewards:TrlReward.__call__:
  self: {position: 0, required: true}
  completions: {position: 1, required: true}
  '**': {}
mathaudit.adapters.rewards:compute_score:
  data_source: {position: 0, required: true}
  solution_str: {position: 1, required: true}
  ground_truth: {position: 2, required: true}
  extra_info: {default: None, position: 3}
  reasoning_end: {default: None}
  require_reasoning_end: {default: 'False'}
  '**': {}
mathaudit.grading.answer_forms:FormProbe:
  key_form: {position: 0, required: true}
  key: {position: 1, required: true}
  reply_form: {position: 2, required: true}
  reply: {position: 3, required: true}
  same_value: {position: 4, required: true}
  rule: {position: 5, required: true}
  extracted: {position: 6, required: true}
  accepted: {position: 7, required: true}
mathaudit.grading.answer_forms:form_of:
  answer: {position: 0, required: true}
mathaudit.grading.answer_forms:probe_forms: {}
mathaudit.grading.equivalence:MAX_NESTING: {}
mathaudit.grading.equivalence:TIMEOUT: {}
mathaudit.grading.equivalence:canonical:
  answer: {position: 0, required: true}
mathaudit.grading.equivalence:compare:
  gold: {position: 0, required: true}
  answer: {position: 1, required: true}
  timeout: {default: '5.0', position: 2}
mathaudit.grading.equivalence:count_values:
  answer: {position: 0, required: true}
mathaudit.grading.harness_rules:HARNESS_RULES:
  lm-eval-0.4.13-strict: {}
  lm-eval-0.4.13-flexible: {}
  inspect-0.3.130-numeric: {}
  inspect-0.3.285-numeric: {}
  inspect-0.3.298-numeric: {}
mathaudit.grading.harness_rules:HarnessRule:
  name: {position: 0, required: true}
  answer_line: {position: 1, required: true}
mathaudit.grading.harness_rules:HarnessRule.read:
  self: {position: 0, required: true}
  gold: {position: 1, required: true}
  response: {position: 2, required: true}
mathaudit.grading.harness_rules:Reading:
  correct: {position: 0, required: true}
  extracted: {position: 1, required: true}
mathaudit.grading.rules:ALIASES:
  ours: {}
  strict: {}
  lm-eval-strict: {}
  strict-match: {}
  flexible: {}
  lm-eval-flexible: {}
  flexible-extract: {}
  inspect: {}
  inspect-numeric: {}
  minerva: {}
  math-verify: {}
mathaudit.grading.rules:Cause: {}
mathaudit.grading.rules:MATH_VERIFY:
  math-verify-0.9.0: {}
mathaudit.grading.rules:MINERVA:
  lm-eval-0.4.5-minerva: {}
mathaudit.grading.rules:OURS:
  mathaudit: {}
mathaudit.grading.rules:RULE_NAMES:
  mathaudit: {}
  lm-eval-0.4.13-strict: {}
  lm-eval-0.4.13-flexible: {}
  inspect-0.3.130-numeric: {}
  inspect-0.3.285-numeric: {}
  inspect-0.3.298-numeric: {}
  lm-eval-0.4.5-minerva: {}
  math-verify-0.9.0: {}
  lm-eval-0.4.8-leaderboard: {}
  lm-eval-0.4.13-minerva: {}
mathaudit.grading.rules:cause_of:
  rule: {position: 0, required: true}
  gold: {position: 1, required: true}
  response: {position: 2, required: true}
  theirs: {position: 3, required: true}
  ours: {position: 4, required: true}
mathaudit.grading.rules:full_name:
  name: {position: 0, required: true}
mathaudit.grading.rules:rule_named:
  name: {position: 0, required: true}
mathaudit.keys.shots:Shot:
  harness: {position: 0, required: true}
  train_item: {position: 1, required: true}
  shown_to: {position: 2, required: true}
mathaudit.keys.shots:default_shots:
  train_size: {position: 0, required: true}
  test_size: {position: 1, required: true}
mathaudit.keys.shots:inspect_prompts:
  train_size: {position: 0, required: true}
  test_size: {position: 1, required: true}
mathaudit.keys.shots:lm_eval_prompts:
  train_size: {position: 0, required: true}
  test_size: {position: 1, required: true}
