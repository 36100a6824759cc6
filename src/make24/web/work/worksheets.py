"""/api/worksheet"""

from make24.game.dealing import Dealer
from make24.web import shapes
from make24.web.work.limits import short_number
from make24.worksheet.booklet import Style
from make24.worksheet.groups import Group
from make24.worksheet.sheets import Worksheet


def worksheet(request: shapes.WorksheetIn) -> bytes:
    from make24.worksheet.pdf import pdf  # only the worker that prints needs ReportLab

    target = [short_number(request.target)]
    dealer = Dealer(request.seed, faces=request.faces, unique=request.unique, target=target)
    sheets = Worksheet(
        dealer,
        groups=[Group(**group.model_dump()) for group in request.groups],
        prefer_whole=not request.fractions,
        **request.model_dump(include={"count", "versions", "level", "skill", "example"}),
    )
    looks = request.model_dump(include={"title", "paper", "large_print", "cut_out"})
    return pdf(sheets.booklet(), Style(show_levels=not request.hide_levels, **looks))
