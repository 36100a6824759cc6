import re

import pytest
from page_audit import audit
from playwright.sync_api import expect


def test_picking_targets_and_the_address(page):
    page.goto("./#study")
    failing = page.locator("#failing li")
    expect(failing).to_have_count(91)
    page.focus("#chart")
    for key in ("Home", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(failing).to_have_text(["1 1 1 7", "1 1 1 8", "1 1 1 9"])
    expect(page.locator("#standing")).to_contain_text("492 of 495 hands (99.4%). Rank: 1 of 101")
    expect(page).to_have_url(re.compile(r"#study\?focus=2$"))
    page.reload()
    page.click("#failing >> text=1 1 1 8")
    expect(page.locator("#solve-summary")).to_have_text("These cards cannot make 2.")
    page.go_back()
    page.click("#study-form >> text=More rules")
    page.check("#study-form [name=unique]")
    page.click("#study-form button")
    expect(failing).to_have_text(["1 6 7 8", "3 4 6 7"])


@pytest.mark.server_only
def test_stepping_through_a_study_asks_for_nothing(page):
    asked = []
    page.on("request", lambda request: "/api/" in request.url and asked.append(request))
    page.goto("./#study?cards=1-3&size=6&whole=true")
    expect(page.locator("#overview h3")).to_contain_text("whole steps")
    page.click("[aria-label='Next target']")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#failing-title")).to_contain_text("cannot make 26")
    bars = page.locator("#chart .all").bounding_box()
    page.mouse.click(bars["x"] + bars["width"] - 2, bars["y"] + 50)
    expect(page.locator("#focus")).to_have_value("100")
    page.click("nav >> text=Solve")
    expect(page.locator("#study-view")).to_be_hidden()
    page.click("nav >> text=Study")
    expect(page.locator("#failing-title")).to_contain_text("cannot make 100")
    assert len(asked) == 1


@pytest.mark.server_only
@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1440)])
def test_study_passes_the_audit(page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto("./#study?unique=true")
    expect(page.locator("#chart svg")).to_be_visible()
    audit(page)
