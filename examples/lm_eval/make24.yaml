# lm_eval --model hf --model_args pretrained=MODEL --apply_chat_template \
#     --include_path examples/lm_eval --tasks make24
task: make24
custom_dataset: !function make24_task.load_puzzles
test_split: test
output_type: generate_until
doc_to_text: !function make24_task.prompt_of
doc_to_target: !function make24_task.solution_of
process_results: !function make24_task.judge
generation_kwargs:
  until: []
  do_sample: false
  max_gen_toks: 1024
metric_list:
  - metric: acc
    aggregation: mean
    higher_is_better: true
metadata:
  version: 1.0
  # Options of `make24 deal`. Give others with --metadata '{"deal": "--count 50 --size 5 --seed 1"}'
  deal: --count 200 --cards 1-13 --unsolvable 0.1 --seed 1
