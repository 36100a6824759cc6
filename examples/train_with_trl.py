"""From `make24 deal` to two steps of GRPO in TRL. It runs on a CPU.

pip install trl
python examples/train_with_trl.py [MODEL]
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer

from make24.grading.rewards import Reward

model = sys.argv[1] if len(sys.argv) > 1 else "HuggingFaceTB/SmolLM2-135M-Instruct"

with TemporaryDirectory() as folder:
    puzzles = str(Path(folder, "puzzles.parquet"))
    wishes = "--count 64 --size 2-3 --target 5-24 --seed 1 --prompt"
    subprocess.run(
        [sys.executable, "-m", "make24", "deal", *wishes.split(), "-o", puzzles], check=True
    )

    trainer = GRPOTrainer(
        model=model,
        train_dataset=load_dataset("parquet", data_files=puzzles, cache_dir=folder)["train"],
        reward_funcs=Reward(format_credit=0.1, step_credit=0.3),
        args=GRPOConfig(
            output_dir=folder,
            max_steps=2,
            per_device_train_batch_size=4,
            num_generations=4,
            max_completion_length=64,
            logging_steps=1,
            save_strategy="no",
            report_to="none",
            use_cpu=True,
            bf16=False,
        ),
    )
    trainer.train()
