"""make24 deal"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import click

from make24.cli import options
from make24.cli.console import print_lines, say, working
from make24.cli.dealt_files import STYLES, excluded, style_for
from make24.files.failures import cause_of
from make24.files.writing import write_together
from make24.game.dealing import Dealer
from make24.game.dealt import DealtPuzzle
from make24.game.dealt_lines import plain_lines, record_lines
from make24.game.dealt_rows import Record, Rows, VerlRows
from make24.game.prompts import Template
from make24.messages import Message
from make24.model.cards import USUAL_TARGET, read_number
from make24.model.errors import BadInput

Sets = dict[str, list[DealtPuzzle]]  # by name, which is empty if the puzzles are not split

_DEFAULT_PROMPT = "default"


@click.command()
@click.option("-n", "--count", type=int, default=1, metavar="N", help="How many puzzles.")
@options.level_and_skill
@options.dealing
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "jsonl", "csv", "verl"]),
    help="verl is that trainer's layout of a row, with a prompt.",
)
@options.as_json
@click.option(
    "-o", "--output", metavar="FILE", help="Write a .jsonl, .parquet, .json, .csv or .txt file."
)
@click.option(
    "--prompt",
    is_flag=False,
    flag_value=_DEFAULT_PROMPT,
    metavar="[TEMPLATE]",
    help="Add chat messages that state the rules. TEMPLATE is your own text, or a file of it, "
    "with {numbers} or {cards}, {target}, {size} and {rules}.",
)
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
    prompt: str | None,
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
      make24 deal --count 500 --prompt --split 0.1 -o puzzles.parquet
    """
    share = None if split is None else read_number(split)
    if share is not None and not 0 < share < 1:
        raise BadInput("cli.bad_split", given=split)
    is_verl = style == "verl"
    template = Template() if is_verl and prompt is None else _template(prompt)
    asked = style if is_verl else options.style_of(style, as_json=as_json)
    style = _style(output or "-", asked, has_prompt=template is not None)
    if not exclude:
        options.refuse_choices(choices, "--exclude")
    kept_out = excluded(exclude, choices, deal_from["faces"] or "rank")
    with working(Message("cli.dealing")):
        dealer = Dealer(**deal_from, exclude=kept_out)
        rows = Rows(dealer, template, is_split=share is not None)
        puzzles = dealer.deal(count, level, unsolvable, skill)
    cut = count - round(count * (share or 0))
    sets = {"train": puzzles[:cut], "test": puzzles[cut:]} if share else {"": puzzles}
    show_target = list(dealer.targets[:2]) != [USUAL_TARGET]
    writer = _Writer(style, VerlRows(rows) if is_verl else rows, show_target)
    if output in (None, "-"):
        print_lines(writer.lines(sets))
        return
    final = Path(str(output))
    paths = {name: final.with_stem(f"{final.stem}.{name}") if name else final for name in sets}
    with working(Message("cli.writing")):
        write_together({paths[name]: partial(writer.write, {name: sets[name]}) for name in sets})
    for name, path in paths.items():
        say(Message("cli.wrote_puzzles", count=len(sets[name]), path=path, seed=dealer.seed))


@dataclass
class _Writer:
    style: str
    rows: Rows | VerlRows
    show_target: bool

    def write(self, sets: Sets, file: BinaryIO) -> None:
        if self.style == "parquet":
            from make24.files.parquet import write_records

            write_records(file, self._records(sets), self.rows.columns)
        else:
            file.writelines(f"{line}\n".encode() for line in self.lines(sets))

    def lines(self, sets: Sets) -> Iterator[str]:
        if self.style == "text":
            return plain_lines(sets, show_target=self.show_target)
        return record_lines(self._records(sets), self.style, self.rows.columns)

    def _records(self, sets: Sets) -> Iterator[Record]:
        return chain(*(self.rows.records(puzzles, name) for name, puzzles in sets.items()))


def _style(output: str, asked: str | None, *, has_prompt: bool) -> str:
    style = style_for(output, asked, STYLES)
    if not has_prompt or style not in ("text", "csv"):
        return style
    if asked or style == "csv":
        raise BadInput("cli.prompt_needs_json")
    return "jsonl"


def _template(given: str | None) -> Template | None:
    """A template has a placeholder, so text with no brace in it can only name a file."""
    if given is None:
        return None
    if given == _DEFAULT_PROMPT:
        return Template()
    if "{" in given or not given:
        return Template(given)
    try:
        return Template(Path(given).read_text("utf-8-sig").removesuffix("\n"))
    except OSError as error:
        raise BadInput("cli.no_template", given=given, cause=cause_of(error)) from None
    except UnicodeError:
        raise BadInput("cli.template_not_text", given=given) from None
