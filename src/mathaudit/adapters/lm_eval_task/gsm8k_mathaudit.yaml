# The prompts, shots and stops of lm-eval's `gsm8k`, graded by mathaudit.
task: gsm8k_mathaudit
dataset_path: openai/gsm8k
dataset_name: main
test_split: test
fewshot_split: train
num_fewshot: 5
output_type: generate_until
doc_to_text: "Question: {{question}}\nAnswer:"
doc_to_target: "{{answer}}"
generation_kwargs:
  until: ["Question:", "</s>", "<|im_end|>"]
  do_sample: false
  temperature: 0.0
process_results: !function mathaudit.adapters.lm_eval_task.process_results
metric_list:
  - {metric: mathaudit, aggregation: mean, higher_is_better: true}
metadata:
  version: 1.0
