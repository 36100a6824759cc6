"""make24 deal"""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from make24.cli import options
from make24.cli.console import print_lines, say, working
from make24.cli.dealt_files import excluded, style_for
from make24.files.writing import whole_file
from make24.game.dealing import Dealer
from make24.game.dealt_lines import puzzle_lines
from make24.messages import Message
from make24.model.cards import USUAL_TARGET, read_number
from make24.model.errors import BadInput


@click.command()
@click.option("-n", "--count", type=int, default=1, metavar="N", help="How many puzzles.")
@options.level_and_skill
@options.dealing
@click.option("--format", "style", type=click.Choice(["text", "json", "jsonl", "csv"]))
@options.as_json
@click.option("-o", "--output", metavar="FILE", help="Write a .jsonl, .json, .csv or .txt file.")
@click.option(
    "--split",
    metavar="FRACTION",
    help="The share for a test set. With -o a.csv, writes a.train.csv and a.test.csv.",
)
@options.exclude
@options.reading
def deal(
    count: int,
    deal_from: dict[str, Any],
    level: str | None,
    skill: str | None,
    unsolvable: float,
    style: str | None,
    as_json: bool,
    output: str | None,
    split: str | None,
    exclude: tuple[str, ...],
    choices: dict[str, str],
) -> None:
    """Deal puzzles, for a game or a data set. No puzzle comes twice.

    \b
    Examples:
      make24 deal --count 5 --level easy --unique
      make24 deal --count 5 --skill multiply
      make24 deal --faces rank --seed 7 --json
      make24 deal --count 10000 --cards 1-99 --size 3-4 --target 10-100 \\
          --split 0.1 --exclude benchmark.csv -o puzzles.jsonl
    """
    share = None if split is None else read_number(split)
    if share is not None and not 0 < share < 1:
        raise BadInput("cli.bad_split", given=split)
    style = style_for(output or "-", options.style_of(style, as_json=as_json))
    if not exclude:
        options.refuse_choices(choices, "--exclude")
    kept_out = excluded(exclude, choices, deal_from["faces"] or "rank")
    with working(Message("cli.dealing")):
        dealer = Dealer(**deal_from, exclude=kept_out)
        puzzles = dealer.deal(count, level, unsolvable, skill)
    cut = count - round(count * (share or 0))
    sets = {"train": puzzles[:cut], "test": puzzles[cut:]} if share else {"": puzzles}
    show_target = list(dealer.targets[:2]) != [USUAL_TARGET]
    if output in (None, "-"):
        print_lines(puzzle_lines(sets, style, show_target=show_target))
        return
    final = Path(str(output))
    # Neither set is replaced unless both are complete.
    with ExitStack() as stack, working(Message("cli.writing")):
        paths = {name: final.with_stem(f"{final.stem}.{name}") if name else final for name in sets}
        for name, path in paths.items():
            file = stack.enter_context(whole_file(path))
            lines = puzzle_lines({name: sets[name]}, style, show_target=show_target)
            file.writelines(f"{line}\n".encode() for line in lines)
            file.flush()
    for name, path in paths.items():
        say(Message("cli.wrote_puzzles", count=len(sets[name]), path=path, seed=dealer.seed))
