"""A worksheet as SVG, for a browser to show and print. It needs only the standard library."""

import re
from html import escape

from make24.messages import spoken
from make24.worksheet import wording
from make24.worksheet.shapes import (
    CENTRE,
    DASH,
    LEFT,
    RIGHT,
    THICK,
    THIN,
    Box,
    Circle,
    Line,
    Page,
    Shape,
    Text,
    ems,
)

_FONTS = "DejaVu Sans, Verdana, sans-serif"
_ANCHORS = {LEFT: "start", CENTRE: "middle", RIGHT: "end"}
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def document(page: Page) -> str:
    """It has no script and no style, so a strict policy allows it."""
    paper = _element("rect", width=page.width, height=page.height, fill="white")
    return _element(
        "svg",
        "\n".join([paper, *map(_shape, page.shapes)]),
        xmlns="http://www.w3.org/2000/svg",
        width=f"{page.width}mm",
        height=f"{page.height}mm",
        viewBox=f"0 0 {page.width} {page.height}",
        lang=spoken.get(),  # which picks the Chinese font, of those that share its characters
        font_family=_FONTS,
        text_rendering="geometricPrecision",
    )


def _shape(shape: Shape) -> str:
    match shape:
        case Text():
            return _text(shape)
        case Line(points, grey, thickness, dashed):
            return _element(
                "polyline",
                points=" ".join(f"{x:.2f},{y:.2f}" for x, y in points),
                fill="none",
                stroke="#" + 3 * f"{round(255 * grey):02x}",
                stroke_width=thickness,
                stroke_dasharray=DASH if dashed else "none",
            )
        case Box(x, y, width, height, radius):
            pen = {"fill": "none", "stroke": "black", "stroke_width": THICK}
            return _element("rect", "", x=x, y=y, width=width, height=height, rx=radius, **pen)
        case Circle(x, y, radius, filled):
            pen = {"fill": "black" if filled else "none", "stroke": "black", "stroke_width": THIN}
            return _element("circle", "", cx=x, cy=y, r=radius, **pen)


def _text(text: Text) -> str:
    if found := _NOT_IN_XML.search(text.words):
        raise wording.unprintable(found[0], text.words)
    return _element(
        "text",
        escape(text.words).replace(" ", "\N{NO-BREAK SPACE}"),  # plain spaces would collapse
        x=text.x,
        y=text.y,
        font_size=text.fitted_size(ems(text.words, bold=text.bold)),
        font_weight="bold" if text.bold else "normal",
        text_anchor=_ANCHORS[text.align],
    )


def _element(tag: str, content: str = "", **attributes: object) -> str:
    written = "".join(
        f' {name.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>"
