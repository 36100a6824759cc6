"""make24 worksheet"""

from typing import Any

import click

from make24.cli import options
from make24.cli.console import say, working
from make24.messages import text


@click.command()
@click.option("-o", "--output", required=True, metavar="FILE.pdf", help="Where to write it.")
@click.option("-n", "--count", default=10, metavar="N", show_default=True, help="Puzzles a sheet.")
@click.option("--versions", default=1, metavar="N", help="Different sheets, for a class.")
@click.option("--title", help="The heading of each page.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option("--fractions", is_flag=True, help="Allow puzzles that need fractions.")
@options.dealing
def worksheet(
    *,
    output: str,
    fractions: bool,
    deal_from: dict[str, Any],
    title: str | None,
    paper: str,
    **layout: Any,
) -> None:
    """Make a PDF of puzzles, with an answer key.

    The puzzles need only whole steps, and rise from easy to hard unless --level is given. The
    same seed and options make the same sheet.

    \b
    Examples:
      make24 worksheet -o sheet.pdf
      make24 worksheet -o class.pdf --versions 30 --level easy --paper letter
    """
    from make24.files.writing import suffix_of, whole_file
    from make24.game.dealing import Dealer
    from make24.worksheet.booklet import Style
    from make24.worksheet.pdf import pdf
    from make24.worksheet.sheets import Worksheet

    suffix_of(output, [".pdf"])
    if not fractions:
        deal_from["rules"] = deal_from["rules"].but(whole=True)
    dealer = Dealer(**deal_from)
    with working(text("terminal.dealing")):
        pages = pdf(Worksheet(dealer, **layout).booklet(), Style(title, paper))
    with whole_file(output) as file:
        file.write(pages)
    say(text("terminal.wrote_worksheet", path=output, seed=dealer.seed))
