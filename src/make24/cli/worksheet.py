"""make24 worksheet"""

from collections.abc import Iterator
from itertools import product
from operator import methodcaller
from pathlib import Path
from typing import Any

import click

from make24.cli import options
from make24.cli.console import say, working
from make24.cli.dealt_files import excluded, style_for
from make24.files.rows import Choices
from make24.files.writing import suffix_of, write_together
from make24.game.dealing import Dealer
from make24.messages import Message, text
from make24.model.cards import read_number
from make24.model.errors import BadInput
from make24.worksheet.booklet import Booklet, Style
from make24.worksheet.groups import Group, read_group
from make24.worksheet.own_hands import Row, own_booklet, own_row
from make24.worksheet.saving import saved_text, used_puzzles
from make24.worksheet.sheets import Worksheet

# What a sheet of the teacher's own hands can honour. Every other option says what to deal.
FILE_OPTIONS = {
    *("--file", "--column", "--target-column", "--sheet", "--key", "--encoding"),
    *("--target", "--rules", "--ops", "--whole", "--ordered", "--subset", "--faces", "--fractions"),
    *("--output", "--save", "--versions", "--title", "--paper"),
    *("--large-print", "--example", "--hide-levels", "--cut-out"),
}


@click.command()
@click.option("-o", "--output", required=True, metavar="FILE.pdf", help="Where to write it.")
@click.option("-n", "--count", default=10, metavar="N", show_default=True, help="Puzzles a sheet.")
@click.option("--versions", default=1, metavar="N", help="Different sheets, for a class.")
@options.level(multiple=True, help="How hard. Repeat it for a group at each level.")
@options.skill(multiple=True, help="The most that a puzzle calls for. Repeat it for groups.")
@click.option(
    "--group",
    multiple=True,
    metavar='"NAME: SKILL LEVEL"',
    help="An ability group, with sheets of its own. Repeat it for each.",
)
@click.option("--title", help="The heading of each page.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option("--large-print", is_flag=True, help="Larger cards and text.")
@click.option("--example", is_flag=True, help="Show a worked example.")
@click.option("--hide-levels", is_flag=True, help="Keep the levels off the pupils' sheets.")
@click.option("--cut-out", is_flag=True, help="Cards to cut out, with answers on the back.")
@click.option("--fractions", is_flag=True, help="Allow puzzles that need fractions.")
@options.dealing
@click.option("--file", metavar="FILE", help="Print this file's hands, and deal none.")
@options.exclude
@click.option("--save", metavar="FILE", help="Write the hands used, for a later --exclude.")
@options.reading
@options.language()
def worksheet(
    *,
    output: str,
    save: str | None,
    file: str | None,
    exclude: tuple[str, ...],
    choices: dict[str, str],
    deal_from: dict[str, Any],
    fractions: bool,
    versions: int,
    example: bool,
    **given: Any,
) -> None:
    """Make a PDF of puzzles, with an answer key.

    The puzzles need only whole steps, and rise by skill and then by level. The same seed and
    options make the same sheet.

    \b
    Examples:
      make24 worksheet -o sheet.pdf
      make24 worksheet -o class.pdf --versions 30 --level easy --paper letter
      make24 worksheet -o groups.pdf --group "Blue: add" --group "Red: brackets hard"
      make24 worksheet -o week2.pdf --exclude week1.csv --save week2.csv
      make24 worksheet -o mine.pdf --file hands.txt
    """
    from make24.worksheet.pdf import pdf

    suffix_of(output, [".pdf"])
    if save is not None:
        _check_save(save, [output, *exclude] if file is None else [output, file])
    if fractions and deal_from["rules"].whole:
        raise click.UsageError(text("terminal.fractions_ruled_out"))
    if file is not None:
        options.refuse_others(FILE_OPTIONS, "terminal.not_with_own_hands")
    elif not exclude:
        options.refuse_choices(choices, "--file", "--exclude")
    looks = {name: given[name] for name in ("title", "paper", "large_print", "cut_out")}
    shared: dict[str, Any] = {"versions": versions, "example": example}
    shared["prefer_whole"] = not fractions
    with working(text("terminal.dealing")):
        if file is None:
            kept_out = excluded(exclude, choices, deal_from["faces"] or "rank")
            dealer = Dealer(**deal_from, exclude=kept_out)
            booklet, notes = Worksheet(dealer, **_wishes(given), **shared).with_notes()
        else:
            booklet, notes = own_booklet(_own_hands(file, choices, deal_from), **shared)
        pages = pdf(booklet, Style(show_levels=not given["hide_levels"], **looks))
    for note in notes:
        say(note)
    _write(booklet, pages, output, save)


def _check_save(save: str, others: list[str]) -> None:
    style_for(save, None)  # refuses an unknown ending before any work is done
    if save == "-":
        raise click.UsageError(text("terminal.save_needs_name"))
    if Path(save).resolve() in [Path(other).resolve() for other in others]:
        raise click.UsageError(text("terminal.save_clash", path=save))


def _wishes(given: dict[str, Any]) -> dict[str, Any]:
    """What to deal, for a Worksheet. A skill or level that is repeated makes a group of each."""
    skills = list(dict.fromkeys(given["skill"])) or [None]
    levels = list(dict.fromkeys(given["level"])) or [None]
    groups = list(map(read_group, given["group"]))
    wishes = {"count": given["count"], "unsolvable": given["unsolvable"]}
    if len(skills) == len(levels) == 1:
        return wishes | {"skill": skills[0], "level": levels[0], "groups": groups}
    if groups:
        raise click.UsageError(text("terminal.groups_twice"))
    return wishes | {"groups": [Group(None, *wish) for wish in product(skills, levels)]}


def _own_hands(path: str, choices: dict[str, str], deal_from: dict[str, Any]) -> Iterator[Row]:
    from make24.cli.reading import PuzzleFile

    faces = deal_from["faces"] or "rank"
    target = None if deal_from["target"] is None else read_number(deal_from["target"], faces)
    source = PuzzleFile(path, Choices(**choices), faces)
    for entry, puzzle in source.puzzles(target, options.typed_rules(deal_from["rules"])):
        yield own_row(entry, puzzle)
    if source.unreadable:
        raise BadInput("terminal.unreadable_hands", path=path)


def _write(booklet: Booklet, pages: bytes, output: str, save: str | None) -> None:
    contents = {output: pages}
    if save is not None:
        contents[save] = saved_text(booklet, style_for(save, None)).encode()
    write_together({path: methodcaller("write", content) for path, content in contents.items()})
    code = "terminal.wrote_own_worksheet" if booklet.seed is None else "terminal.wrote_worksheet"
    say(Message(code, path=output, seed=booklet.seed))
    if save is not None:
        say(Message("terminal.saved_hands", count=len(used_puzzles(booklet)), path=save))
