"""What `api.js` gives, wherever Python runs."""

from io import BytesIO

from posting import post
from pypdf import PdfReader


def test_every_kind_of_reply(page):
    page.goto("./?language=zh")
    assert post(page, "solve", numbers="3 3 8 8")["solutions"] == ["8/(3-8/3)"]
    assert post(page, "check", numbers="4 6", answer="2^(1/2)")["reason"]
    assert post(page, "study", unique=True)["failing"] == ["1 6 7 8", "3 4 6 7"]
    pdf = bytes(post(page, "worksheet", title="二十四点"))
    assert "二十四点" in PdfReader(BytesIO(pdf)).pages[0].extract_text()
