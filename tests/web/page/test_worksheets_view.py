import pytest
from page_audit import audit
from playwright.sync_api import expect
from pypdf import PdfReader


def previewed(page):
    """The words on the page that is shown, without spaces."""
    expect(page.locator("#sheet-output:not(.outdated) svg")).to_be_visible()
    return "".join(page.text_content("#paper").split())


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path()


def add_file(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add from a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_the_pdf_is_the_preview_even_after_a_reload(page):
    page.goto("./#worksheets")
    page.fill("[name=title]", "Year <5>")
    page.fill("[name=versions]", "2")
    sheet = previewed(page)
    assert sheet.startswith("Year<5>")
    page.reload()
    assert previewed(page) == sheet
    page.get_by_role("button", name="Answer key").click()
    key = previewed(page)
    pdf = PdfReader(downloaded(page, "Download PDF"))
    printed = ["".join(each.extract_text().split()) for each in pdf.pages]
    assert (printed[0], printed[2]) == (sheet, key)
    page.click("text=New puzzles")
    assert previewed(page) != key


def test_own_hands_from_a_link_and_a_file(page):
    page.goto("./#worksheets?hands=K+Q+1+1%0A1+1+1+1")
    assert "J11,Q12andK13" in previewed(page)
    expect(page.locator("#sheet-notes")).to_contain_text("Line 2: 1 1 1 1 cannot make 24")
    expect(page.locator("[name=count]")).to_be_hidden()
    add_file(page, "mine.csv", b"a,b\n4 7 8 8,1 2 3 4\n2 2 3 3,1 2 3 5\n")
    expect(page.locator(".hand-list .wrong")).to_contain_text("“Column of hands” with 'b'")
    page.fill("[name=column] >> visible=true", "b")
    page.get_by_role("button", name="Read it again").click()
    expect(page.locator("[name=hands]")).to_have_value("K Q 1 1\n1 1 1 1\n1 2 3 4\n1 2 3 5")
    page.reload()
    expect(page.locator("[name=hands]")).to_have_value("K Q 1 1\n1 1 1 1\n1 2 3 4\n1 2 3 5")
    page.errors.clear()  # the browser notes the refusal


@pytest.mark.server_only
def test_groups_far_pages_and_next_week(page):
    page.goto("./#worksheets")
    page.fill("[name=versions]", "many")
    expect(page.locator("#sheet-bar .wrong")).to_contain_text("versions must be a whole number")
    page.errors.clear()
    page.fill("[name=versions]", "8")
    page.click("summary:text('Ability groups')")
    page.click("text=Add a group")
    page.select_option(".group-row select >> nth=0", "subtract")
    previewed(page)
    expect(page.locator("#sheet-notes")).to_contain_text("16 different ones fill 80 places")
    for _ in range(7):
        page.click("[aria-label='Next page']")
    assert "GroupA·Version8" in previewed(page)

    page.click("summary:text('From week to week')")
    saved = downloaded(page, "Save hands").read_bytes()
    add_file(page, "week1.txt", saved)
    expect(page.locator("#sheet-bar .wrong")).to_contain_text("after the exclusions, there is no")
    page.errors.clear()


@pytest.mark.server_only
@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1440)])
def test_worksheets_pass_the_audit(page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto("./#worksheets")
    previewed(page)
    page.locator(".sections > details").evaluate_all("all => all.map(one => one.open = true)")
    page.click("text=Add a group")
    previewed(page)
    audit(page)
