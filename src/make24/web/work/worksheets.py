"""/api/worksheet"""

from make24.game.dealing import Dealer
from make24.model.rules import STANDARD
from make24.web import shapes
from make24.web.work.limits import short_number
from make24.worksheet.booklet import Style
from make24.worksheet.sheets import Worksheet


def worksheet(request: shapes.WorksheetIn) -> bytes:
    from make24.worksheet.pdf import pdf  # only the worker that prints needs ReportLab

    target = [short_number(request.target)]
    rules = STANDARD.but(whole=not request.fractions)
    dealer = Dealer(
        request.seed, faces=request.faces, unique=request.unique, target=target, rules=rules
    )
    layout = request.model_dump(include={"count", "versions", "level"})
    return pdf(Worksheet(dealer, **layout).booklet(), Style(request.title, request.paper))
