"""/api/worksheet and /api/preview"""

from typing import Any

from make24.game.dealing import Dealer
from make24.game.player.settings import MAX_DEALT_CARDS
from make24.messages import Message
from make24.model.cards import NumberLike, read_number
from make24.model.errors import BadInput
from make24.model.pool import read_count
from make24.web import shapes
from make24.web.work import hand_lists
from make24.web.work.limits import MAX_JOB_SECONDS, TooLarge, check_pool, rules_of, short_number
from make24.worksheet import svg
from make24.worksheet.booklet import Booklet, Style
from make24.worksheet.groups import Group
from make24.worksheet.layout import sheets_and_key
from make24.worksheet.own_hands import own_booklet
from make24.worksheet.saving import saved_text
from make24.worksheet.sheets import Worksheet

USUAL_COUNT, MAX_COUNT, MAX_VERSIONS = 10, 60, 40
NEAR_PAGES = 5  # on each side of the one that a preview is asked for

_FOR_DEALING = (
    *("count", "cards", "size", "unique", "level", "skill"),
    *("groups", "unsolvable", "exclude", "seed"),
)
_SAVED_AS = {"txt": "text", "csv": "csv", "json": "array", "jsonl": "jsonl"}


def worksheet(request: shapes.WorksheetIn) -> bytes:
    from make24.worksheet.pdf import pdf  # only the worker that prints needs ReportLab

    booklet, _ = _booklet(request)
    return pdf(booklet, _style(request))


def preview(request: shapes.PreviewIn) -> shapes.PreviewOut:
    (booklet, notes), style = _booklet(request), _style(request)
    _check_printable(request)
    sheets, key = sheets_and_key(booklet, style)
    pages, key_page = sheets + key, len(sheets) if key else None
    asked = min(request.page, len(pages) - 1)
    drawn = {0, key_page, *range(asked - NEAR_PAGES, asked + NEAR_PAGES + 1)}
    return shapes.PreviewOut(
        seed=None if booklet.seed is None else str(booklet.seed),
        notes=list(map(str, notes)),
        pages=[svg.document(page) if place in drawn else None for place, page in enumerate(pages)],
        key_page=key_page,
        saved=saved_text(booklet, _SAVED_AS[request.save]),
    )


def _check_printable(request: shapes.WorksheetIn) -> None:
    """A screen has more characters than the PDF's fonts, and the preview must not promise them."""
    for words in (request.title, request.seed, *(group.name for group in request.groups)):
        if isinstance(words, str) and not (words.isascii() and words.isprintable()):
            from make24.worksheet import fonts

            fonts.runs(" ".join(words.split()), bold=True)


def _style(request: shapes.WorksheetIn) -> Style:
    looks = request.model_dump(include={"title", "paper", "large_print", "cut_out"})
    return Style(show_levels=not request.hide_levels, **looks)


def _booklet(request: shapes.WorksheetIn) -> tuple[Booklet, list[Message]]:
    if request.fractions and rules_of(request).whole:
        raise BadInput("page_worksheets.fractions_ruled_out")
    shared: dict[str, Any] = {
        "versions": _count(request.versions, "worksheet.versions", MAX_VERSIONS),
        "example": request.example,
        "prefer_whole": not request.fractions,
    }
    if request.hands is None:
        return _dealt(request, shared).with_notes()
    if unused := [name for name in _FOR_DEALING if getattr(request, name)]:
        raise BadInput("page_worksheets.not_with_own_hands", unused=unused)
    faces = request.faces or "rank"
    target = None if request.target is None else read_number(request.target, faces)
    rows = hand_lists.own_rows(request.hands, target, rules_of(request), faces)
    if len(rows) > MAX_COUNT:
        raise TooLarge("worksheet.many_hands", most=MAX_COUNT)
    return own_booklet(rows, **shared)


def _dealt(request: shapes.WorksheetIn, shared: dict[str, Any]) -> Worksheet:
    check_pool(request.cards)
    dealer = Dealer(
        **request.model_dump(include={"seed", "cards", "faces", "size", "unique", "target"}),
        rules=rules_of(request),
        exclude=hand_lists.exclusions(request.exclude or "", request.faces or "rank"),
        patience=MAX_JOB_SECONDS,
    )
    if dealer.pools[-1].size > MAX_DEALT_CARDS:
        raise TooLarge("web.too_many_cards", most=MAX_DEALT_CARDS)
    for target in (dealer.targets[0], dealer.targets[-1]):
        short_number(target)
    count = USUAL_COUNT if request.count is None else request.count
    return Worksheet(
        dealer,
        count=_count(count, "worksheet.count", MAX_COUNT),
        level=request.level,
        skill=request.skill,
        unsolvable=request.unsolvable,
        groups=[Group(**group.model_dump()) for group in request.groups],
        **shared,
    )


def _count(given: NumberLike, what: str, most: int) -> int:
    """A form has many boxes, so even text that is no number is refused by the name of its own."""
    try:
        return read_count(given, what, 1, most)
    except BadInput:
        raise BadInput(
            "pool.not_whole", what=Message(what), least=1, most=most, given=given
        ) from None
