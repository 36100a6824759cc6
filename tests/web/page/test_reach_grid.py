from page_audit import audit
from playwright.sync_api import expect


def test_a_target_opens_its_solution(page):
    page.goto("./#solve?cards=3+3+8+8")
    page.click("#reach > summary")
    expect(page.locator("#reach .targets > button")).to_have_count(101)
    expect(page.locator("#reach .findings").first).to_contain_text("48 of 101 targets reached")
    page.click("#reach button:text-is('24')")
    expect(page.locator("#reach .way summary .maths")).to_have_attribute("aria-label", "8/(3-8/3)")
    audit(page)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#reach .opened")).to_have_text("These cards cannot make 26.")

    page.fill("#reach input", "20-25")
    page.press("#reach input", "Enter")
    expect(page.locator("#reach .targets > button")).to_have_count(6)
    page.reload()
    page.click("#reach button:text-is('22')")
    page.click("text=All its solutions")
    expect(page.locator("#solve-result .goal")).to_contain_text("22")
    page.go_back()
    expect(page.locator("#reach .targets > button:visible")).to_have_count(6)

    page.fill("#solve-form [name=cards]", "20 1")
    page.press("#solve-form [name=cards]", "Enter")
    expect(page.locator("#reach button.made")).to_have_text(["20", "21"])
    page.click("text=Count every whole number")
    expect(page.locator("#reach .counter")).to_contain_text("3 whole numbers, up to 21")
