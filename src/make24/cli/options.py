"""Options that mean the same in every command."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any

import click
from click.core import ParameterSource

from make24.cli.console import say
from make24.game.levels import LEVELS
from make24.game.skills import SKILLS
from make24.messages import ENGLISH, LANGUAGES, language_for, speaking, text
from make24.model.cards import USUAL_TARGET, Hand, read_hand, split_hand
from make24.model.notation import NOTATIONS
from make24.model.rules import PRESETS, SWITCHES, Rules, adjusted

Command = Callable[..., None]

# Lets a negative number through as a card; `cards_of` then catches what really was an option.
TAKES_NEGATIVES = {"ignore_unknown_options": True}

LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # the first that is set holds

numbers = click.argument("numbers", nargs=-1)
target = click.option(
    "--target",
    default=str(USUAL_TARGET),
    metavar="NUMBER",
    show_default=True,
    help="The number to make.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
notation = click.option(
    "--notation",
    type=click.Choice(list(NOTATIONS)),
    help="How to write a solution: pretty on a terminal, and otherwise infix.",
)
exclude = click.option(
    "--exclude", multiple=True, metavar="FILE", help="Keep this file's puzzles out."
)
level = partial(click.option, "--level", type=click.Choice(list(LEVELS), case_sensitive=False))
skill = partial(click.option, "--skill", type=click.Choice(list(SKILLS), case_sensitive=False))


def level_and_skill(command: Command) -> Command:
    with_skill = skill(help="The most that a puzzle calls for.")
    return level(help="How hard, among the puzzles being dealt from.")(with_skill(command))


def language(*, pipes_data: bool = False) -> Callable[[Command], Command]:
    """--language. Without it, people get the locale's language and scripts get English.

    Scripts read --json, and whatever a command that `pipes_data` writes to a pipe or a file.
    """

    def speak(context: click.Context, option: click.Parameter, given: str | None) -> None:
        # Click comes to an option that was not typed after those that were, such as --json.
        is_data = context.params.get("as_json") or (pipes_data and not sys.stdout.isatty())
        usual = ENGLISH if is_data else language_for(_locale())
        context.find_root().with_resource(speaking(given or usual))  # errors are told from there

    return click.option(
        "--language",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        callback=speak,
        expose_value=False,
        help="English or Simplified Chinese, in place of the locale's language.",
    )


def _locale() -> str | None:
    name = next(filter(None, map(os.environ.get, LOCALE_VARIABLES)), None)
    if sys.platform == "win32" and not name:
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return name


def refuse_others(honoured: set[str], code: str, *, also: Sequence[str] = ()) -> None:
    """Refuse every other option on the command line, by its long name."""
    context = click.get_current_context()
    given = [
        max(option.opts, key=len)
        for option in context.command.params
        if isinstance(option, click.Option)
        and option.name != "language"  # which holds for any kind of work
        and context.get_parameter_source(str(option.name)) is ParameterSource.COMMANDLINE
    ]
    if unused := [*(name for name in given if name not in honoured), *also]:
        raise click.UsageError(text(code, unused=unused))


def was_given(*names: str) -> bool:
    """Whether any of these options was typed."""
    context = click.get_current_context()
    return any(context.get_parameter_source(name) != ParameterSource.DEFAULT for name in names)


def typed_rules(rules: Rules) -> Rules | None:
    """The rules, unless they are only the default."""
    return rules if was_given("rules", "ops", *SWITCHES) else None


def reading(command: Command) -> Command:
    """The options that say how to read a file. The command gets `choices`, for a Choices."""

    @click.option(
        "--column",
        "hand",
        metavar="NAME",
        help="The column of hands, or one column a card: a,b,c,d. A dot reaches a nested field.",
    )
    @click.option("--target-column", metavar="NAME", help="The column of targets.")
    @click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
    @click.option("--key", metavar="NAME", help="Where the rows are in a JSON document.")
    @click.option("--encoding", metavar="NAME", help="The encoding of text that is not UTF-8.")
    @wraps(command)
    def with_reading(target_column: str | None, **others: Any) -> None:
        given = {name: others.pop(name) for name in ("hand", "sheet", "key", "encoding")}
        given["target"] = target_column
        command(choices={name: value for name, value in given.items() if value}, **others)

    return with_reading


def refuse_choices(choices: dict[str, str], *file_options: str) -> None:
    if choices:
        raise click.UsageError(text("cli.needs_file", options=list(file_options)))


def style_of(style: str | None, *, as_json: bool) -> str | None:
    """What --format and --json ask for between them."""
    if as_json and style not in (None, "json", "jsonl"):
        raise click.UsageError(text("cli.two_formats", style=style))
    return style or ("json" if as_json else None)


def notation_of(given: str | None, *, as_json: bool) -> str:
    """Without --notation, it is pretty for a person whose terminal can show signs such as √."""
    shows_signs = sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf")
    return given or ("pretty" if shows_signs and not as_json else "infix")


def faces(default: str | None = "rank") -> Callable[[Command], Command]:
    worth = "10 each (ten), or 11, 12 and 13 (rank)"
    return click.option(
        "--faces",
        type=click.Choice(["ten", "rank"], case_sensitive=False),
        default=default,
        help=f"J, Q and K are {worth}." if default else f"Add J, Q and K, worth {worth}.",
    )


def rules(command: Command) -> Command:
    """--rules, --ops and the switches, which reach the command as one Rules value."""

    @click.option(
        "--rules",
        type=click.Choice(list(PRESETS), case_sensitive=False),
        default="standard",
        help="advanced adds power (^) and root (^^). fours has every operation.",
    )
    @click.option(
        "--ops",
        metavar='"+ - * / ^ ^^"',
        help="The operations allowed. There are also ! sqrt neg join point.",
    )
    @click.option("--whole", is_flag=True, help="No fractional or negative steps.")
    @click.option("--ordered", is_flag=True, help="The cards stay in the order given.")
    @click.option("--subset", is_flag=True, help="Cards may stay unused.")
    @wraps(command)
    def with_rules(rules: str, ops: str | None, **others: Any) -> None:
        switches = {name: others.pop(name) for name in SWITCHES}
        command(rules=adjusted(rules, ops, **switches), **others)

    return with_rules


def dealing(command: Command) -> Command:
    """The options that say what to deal. The command gets `deal_from`, for a Dealer."""

    @click.option("--seed", metavar="SEED", help="The same seed deals the same puzzles.")
    @click.option("--cards", metavar="1-10", help="Ranges or lists, such as 1-13 or 2,3,5,7.")
    @faces(None)
    @click.option("--size", metavar="4", help="Cards in a hand, or a range such as 3-5.")
    @click.option("--unique", is_flag=True, help="The cards of a hand are all different.")
    @click.option("--target", metavar="24", help="The number to make, or a range such as 10-100.")
    @click.option(
        "--unsolvable", default="0", metavar="FRACTION", help="The share that has no solution."
    )
    @rules
    @wraps(command)
    def with_dealing(unsolvable: str, **others: Any) -> None:
        from make24.game.dealing import read_share

        names = ("seed", "cards", "faces", "size", "unique", "target", "rules")
        deal_from = {name: others.pop(name) for name in names}
        command(deal_from=deal_from, unsolvable=read_share(unsolvable), **others)

    return with_dealing


def hand_of(words: tuple[str, ...], faces: str) -> Hand:
    return read_hand(cards_of(words), faces)


def cards_of(words: tuple[str, ...]) -> list[str]:
    context = click.get_current_context()
    for word in words:
        if word.startswith("--") or (word.startswith("-") and word[1:].isalpha()):
            known = [name for option in context.command.params for name in option.opts]
            raise click.NoSuchOption(word.partition("=")[0], possibilities=known, ctx=context)
    if not words:
        raise click.UsageError(text("cli.no_hand"))
    cards = split_hand(" ".join(words))
    if cards == [*words] and len(cards) == 1 and len(cards[0]) > 2 and cards[0].isdecimal():
        say(text("cli.one_card", given=cards[0]))
    return cards
