"""Loads dealt puzzles and the rewards through verl's own loaders, and scores with its managers.

Each puzzle's response is its own solution or else a guess, so no model or GPU is needed.

    pip install verl
    python examples/load_in_verl.py [MODEL]
"""

import asyncio
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from omegaconf import OmegaConf
from transformers import AutoTokenizer
from verl import DataProto
from verl.trainer.ppo.reward import get_custom_reward_fn, load_reward_manager
from verl.utils.dataset.rl_dataset import RLHFDataset, collate_fn
from verl.workers.reward_manager import BatchRewardManager

model = sys.argv[1] if len(sys.argv) > 1 else "HuggingFaceTB/SmolLM2-135M-Instruct"
tokenizer = AutoTokenizer.from_pretrained(model)


def config_for(function):
    reward = {"path": "pkg://make24.grading.rewards", "name": function}
    reward["reward_kwargs"] = {"format_credit": 0.1}
    manager = {"source": "register", "name": "naive"}
    return OmegaConf.create(
        {"reward": {"custom_reward_function": reward, "reward_manager": manager}}
    )


def answered(rows):
    """A batch as it stands after a rollout."""
    answers = [
        (row["extra_info"]["solution"] or "no solution") if index % 2 else "1+1"
        for index, row in enumerate(rows)
    ]
    replies = [f"<answer>{answer}</answer>" for answer in answers]
    tokens = tokenizer(replies, padding=True, padding_side="right", return_tensors="pt")
    prompts = torch.ones(len(rows), 1, dtype=torch.long)
    mask = torch.cat([prompts, tokens["attention_mask"]], dim=1)
    rollout = {"prompts": prompts, "responses": tokens["input_ids"], "attention_mask": mask}
    return DataProto.from_single_dict(collate_fn(rows) | rollout)


async def one_at_a_time(batch, function):
    manager = load_reward_manager(config_for(function), tokenizer)
    return [await manager.run_single(batch[index : index + 1]) for index in range(len(batch))]


with TemporaryDirectory() as folder:
    puzzles = str(Path(folder, "puzzles.parquet"))
    wishes = "--count 4 --unsolvable 0.5 --whole --seed 1 --format verl"
    subprocess.run(
        [sys.executable, "-m", "make24", "deal", *wishes.split(), "-o", puzzles], check=True
    )
    settings = OmegaConf.create({"cache_dir": folder, "filter_overlong_prompts_workers": None})
    batch = answered(list(RLHFDataset(puzzles, tokenizer, settings)))

for function in ("compute_score", "compute_score_and_accuracy"):
    results = asyncio.run(one_at_a_time(batch, function))
    print(function, [result["reward_extra_info"] for result in results])

manager = BatchRewardManager(tokenizer, 0, get_custom_reward_fn(config_for("compute_score_batch")))
print("compute_score_batch", dict(manager(batch, return_dict=True)["reward_extra_info"]))
