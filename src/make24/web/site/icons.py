"""The page's icon as a PNG, which is what a home screen takes."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from make24.web.site.packs import font_file

FELT, PAPER, RED = "#14604a", "#fffdf8", "#c0272d"
_CANVAS = 1024
_CARD = (272, 222, 752, 802)  # inside the circle that a phone may cut an icon to
_CORNER, _NUMERAL, _TILT = 64, 290, 6


def icon(size: int) -> bytes:
    picture = Image.new("RGB", (_CANVAS, _CANVAS), FELT)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle(_CARD, _CORNER, PAPER)
    font = ImageFont.truetype(BytesIO(font_file("DejaVuSans-Bold.ttf")), _NUMERAL)
    pen.text((_CANVAS / 2, _CANVAS / 2), "24", RED, font, anchor="mm")
    picture = picture.rotate(_TILT, Image.Resampling.BICUBIC, fillcolor=FELT)
    file = BytesIO()
    picture.resize((size, size), Image.Resampling.LANCZOS).quantize().save(file, "png")
    return file.getvalue()
