"""The puzzles and verdicts of the task in make24.yaml."""

import json
import shlex
import subprocess
import sys

from datasets import Dataset

from make24.grading.rewards import reward


def load_puzzles(deal, **_):
    command = [sys.executable, "-m", "make24", "deal", "--prompt", "--json", *shlex.split(deal)]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    return {"test": Dataset.from_list(list(map(json.loads, lines)))}


def prompt_of(row):
    return "\n\n".join(message["content"] for message in row["prompt"])


def solution_of(row):
    return f"<answer>{row['solution'] or 'no solution'}</answer>"


def judge(row, responses):
    columns = {name: [cell] for name, cell in row.items()}
    return {"acc": reward(completions=responses[:1], **columns)[0]}
